import { Box } from '@chakra-ui/react';
import type { ComponentType } from 'react';
import type { DepartmentField } from '#contract/fields/department';
import type { LinkField } from '#contract/fields/link';
import type { UserField } from '#contract/fields/user';
import { textOf } from '#contract/fields/values';
import { useBound } from '@/manage/fields';
import { Field } from '@/ui/field';
import type { PickerProps } from '@/ui/search-picker';
import type { Controls, FilterProps, InputProps } from './controls';
import { PickedSet } from './picked-set';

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

  const Several = ({ field, reader, ...bound }: InputProps<F>) => (
    <PickedSet {...bound} nameOf={(id) => textOf(field, id, reader)}>
      {(adding) => <Picker field={field} {...adding} />}
    </PickedSet>
  );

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
