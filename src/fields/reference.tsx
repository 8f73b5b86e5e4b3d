import { Box, Button, Flex, Stack } from '@chakra-ui/react';
import { X } from 'lucide-react';
import type { ComponentType } from 'react';
import type { DepartmentField } from '#contract/fields/department';
import type { LinkField } from '#contract/fields/link';
import type { UserField } from '#contract/fields/user';
import { textOf } from '#contract/fields/values';
import { useText } from '@/i18n/messages';
import { useBound } from '@/manage/fields';
import { Field } from '@/ui/field';
import type { PickerProps } from '@/ui/search-picker';
import type { Controls, FilterProps, InputProps } from './controls';
import { messages } from './messages';

type Referring = UserField | DepartmentField | LinkField;

export interface RecordPickerProps<F> extends Omit<PickerProps, 'onChange' | 'onClear'> {
  field: F;
  /** Gets null only if `clearable`. */
  onChange: (id: string | null) => void;
  clearable?: boolean;
  /** The name of `value`, if the picker does not have it. */
  fallbackLabel?: string | undefined;
}

/** The controls of a kind whose value is a record's id, from the picker of one such record. */
export function referenceControls<F extends Referring>(
  Picker: ComponentType<RecordPickerProps<F>>,
): Controls<F, string> {
  function One({ field, reader, ...bound }: InputProps<F>) {
    const { control, frame } = useBound<string | null>(bound);
    const { ref, value, onChange } = control;
    return (
      <Field {...frame}>
        <Picker
          {...{ field, ref, value, onChange }}
          clearable={!field.required}
          fallbackLabel={textOf(field, value, reader)}
        />
      </Field>
    );
  }

  /** Each that is picked joins the row below, where pressing it takes it out again. */
  function Several({ field, reader, ...bound }: InputProps<F>) {
    const t = useText(messages);
    const { control, frame } = useBound<string[]>(bound);
    const { ref, value: ids, onChange } = control;
    const add = (id: string | null) => id && !ids.includes(id) && onChange([...ids, id]);
    return (
      <Stack gap="2" data-set>
        <Field {...frame}>
          <Picker field={field} ref={ref} value={null} onChange={add} />
        </Field>
        <Flex wrap="wrap" gap="1.5" hidden={ids.length === 0}>
          {ids.map((id) => (
            <Button
              key={id}
              variant="subtle"
              h="auto"
              minH="control"
              whiteSpace="normal"
              aria-label={t('remove', { name: textOf(field, id, reader) })}
              onClick={({ currentTarget }) => {
                // The button is about to go, and the focus with it.
                currentTarget.closest('[data-set]')?.querySelector('input')?.focus();
                onChange(ids.filter((other) => other !== id));
              }}
            >
              {textOf(field, id, reader)}
              <X />
            </Button>
          ))}
        </Flex>
      </Stack>
    );
  }

  return {
    Input: (props) => (props.field.multiple ? <Several {...props} /> : <One {...props} />),
    Filter: ({ field, label, value, onChange }: FilterProps<F>) => (
      <Box w={{ base: 'full', sm: '12rem' }}>
        <Picker
          // Colleagues elsewhere may have picked anyone.
          field={'among' in field ? { ...field, among: 'all' } : field}
          aria-label={label}
          placeholder={label}
          value={value ?? null}
          clearable
          onChange={(id) => onChange(id ?? undefined)}
        />
      </Box>
    ),
  };
}
