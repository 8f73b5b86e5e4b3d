import { Button, Flex, Stack } from '@chakra-ui/react';
import { X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { useText } from '@/i18n/messages';
import { type Bound, useBound } from '@/manage/fields';
import { Field } from '@/ui/field';
import type { PickerProps } from '@/ui/search-picker';
import { messages } from './messages';

type Adding = Pick<PickerProps, 'ref' | 'value'> & { onChange: (value: string | null) => void };

interface Props extends Bound {
  nameOf: (value: string) => string;
  /** Called once one has joined the set. */
  onAdd?: () => void;
  /** Draws the picker that adds one. */
  children: (adding: Adding, chosen: readonly string[]) => ReactNode;
}

/** The input of a set that is picked from many. Each joins the row below, where pressing it takes it out again. */
export function PickedSet({ nameOf, onAdd, children, ...bound }: Props) {
  const t = useText(messages);
  const { control, frame } = useBound<(string | number)[]>(bound);
  const { ref, onChange } = control;
  const chosen = control.value.map(String);
  const whole = useRef<HTMLDivElement>(null);

  function add(value: string | null) {
    if (!value || chosen.includes(value)) return;
    onChange([...chosen, value]);
    onAdd?.();
  }

  function remove(value: string, byKeyboard: boolean) {
    // The focus would go with the button. After a tap, moving it would bring up the screen's keyboard.
    if (byKeyboard) whole.current?.querySelector('input')?.focus();
    onChange(chosen.filter((other) => other !== value));
  }

  return (
    <Stack ref={whole} gap="2">
      <Field {...frame}>{children({ ref, value: null, onChange: add }, chosen)}</Field>
      <Flex wrap="wrap" gap="1.5" hidden={chosen.length === 0}>
        {chosen.map((value) => (
          <Button
            key={value}
            variant="subtle"
            h="auto"
            minH="control"
            maxW="full"
            whiteSpace="normal"
            aria-label={t('remove', { name: nameOf(value) })}
            onClick={({ detail }) => remove(value, detail === 0)}
          >
            {nameOf(value)}
            <X />
          </Button>
        ))}
      </Flex>
    </Stack>
  );
}
