import { Button, Flex, Stack } from '@chakra-ui/react';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Field as AnyField } from '#contract/fields/kinds';
import { textOf } from '#contract/fields/values';
import { useText } from '@/i18n/messages';
import { useBound } from '@/manage/fields';
import { Field } from '@/ui/field';
import type { PickerProps } from '@/ui/search-picker';
import type { InputProps } from './controls';
import { messages } from './messages';

interface Props extends InputProps<AnyField> {
  /** Draws the picker that adds one. */
  children: (
    adding: Pick<PickerProps, 'ref' | 'value'> & { onChange: (value: string | null) => void },
  ) => ReactNode;
}

/** The input of a set that is picked from many. Each joins the row below, where pressing it takes it out again. */
export function PickedSet({ field, reader, children, ...bound }: Props) {
  const t = useText(messages);
  const { control, frame } = useBound<(string | number)[]>(bound);
  const { ref, onChange } = control;
  const values = control.value.map(String);
  const add = (value: string | null) => value && !values.includes(value) && onChange([...values, value]);
  return (
    <Stack gap="2" data-set>
      <Field {...frame}>{children({ ref, value: null, onChange: add })}</Field>
      <Flex wrap="wrap" gap="1.5" hidden={values.length === 0}>
        {values.map((value) => (
          <Button
            key={value}
            variant="subtle"
            h="auto"
            minH="control"
            whiteSpace="normal"
            aria-label={t('remove', { name: textOf(field, value, reader) })}
            onClick={({ currentTarget }) => {
              // The button is about to go, and the focus with it.
              currentTarget.closest('[data-set]')?.querySelector('input')?.focus();
              onChange(values.filter((other) => other !== value));
            }}
          >
            {textOf(field, value, reader)}
            <X />
          </Button>
        ))}
      </Flex>
    </Stack>
  );
}
