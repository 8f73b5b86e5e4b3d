import { chakra, Flex } from '@chakra-ui/react';
import { type ReactNode, type Ref, useId } from 'react';
import { type FieldProps, requiredMark } from './field';
import { styled } from './styled';
import { Muted } from './text';

export const Chip = styled('label', {
  base: {
    display: 'inline-flex',
    alignItems: 'center',
    gap: '2',
    minH: 'control',
    px: '3',
    borderWidth: '1px',
    borderColor: 'border.emphasized',
    borderRadius: 'md',
    cursor: 'pointer',
    overflowWrap: 'anywhere',
    '& input': { flexShrink: 0 },
    '&:has(:checked)': { borderColor: 'primary', bg: 'primary.subtle' },
  },
});

export interface Choice {
  value: string;
  label: ReactNode;
}

interface Props extends FieldProps {
  type: 'radio' | 'checkbox';
  options: readonly Choice[];
  chosen: readonly string[];
  onChange: (chosen: string[]) => void;
  /** The first input, for moving the focus to an error. */
  ref?: Ref<HTMLInputElement>;
}

/** A few options, all in view: native radio buttons or checkboxes. */
export function Choices({ label, required, hint, error, type, options, chosen, onChange, ref }: Props) {
  const name = useId();
  const note = error ?? hint;

  function pick(value: string, checked: boolean) {
    const others = type === 'radio' ? [] : chosen.filter((other) => other !== value);
    onChange(checked ? [...others, value] : others);
  }

  return (
    <chakra.fieldset minW="0" aria-describedby={note ? `${name}-note` : undefined}>
      <chakra.legend mb="1.5" fontWeight="medium" css={required ? requiredMark : undefined}>
        {label}
      </chakra.legend>
      <Flex wrap="wrap" gap="2">
        {options.map((option, at) => (
          <Chip key={option.value}>
            <input
              ref={at === 0 ? ref : undefined}
              type={type}
              name={name}
              checked={chosen.includes(option.value)}
              onChange={({ target }) => pick(option.value, target.checked)}
            />
            {option.label}
          </Chip>
        ))}
      </Flex>
      {note && (
        <Muted id={`${name}-note`} mt="1.5" color={error ? 'danger.fg' : undefined}>
          {note}
        </Muted>
      )}
    </chakra.fieldset>
  );
}
