import { createContext, use, useEffect, useEffectEvent } from 'react';
import { FormProvider, useForm } from 'react-hook-form';
import type { Reader } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { emptyOf, isEmpty, isMultiple, itemsOf } from '#contract/fields/values';
import { fieldProblems } from '#contract/problems';
import { controlsOf } from '@/fields/kinds';
import { common } from '@/i18n/common';
import { useText } from '@/i18n/messages';
import { PickerField, SetField } from '@/manage/fields';
import type { PickerOption } from '@/ui/picker';
import { checkValue } from './decisions';

/** By field, what to choose among, where that is not what the field's own input offers. */
export type FieldOptions = Readonly<Record<string, readonly PickerOption[]>>;

export const InputsOfList = createContext<{ reader: Reader; options: FieldOptions } | null>(null);

interface Props {
  field: Field;
  label: string;
  hint?: string | undefined;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** A field's own input, by itself. Those inputs take their value from a form, so each gets one here. */
export function ValueInput({ field, label, hint, value, onChange }: Props) {
  const t = useText(common);
  const inputs = use(InputsOfList);
  if (!inputs) throw new Error('An input is shown inside an ImportDrawer');
  const { reader, options } = inputs;
  const form = useForm<{ value: unknown }>({ values: { value: value ?? emptyOf(field) } });

  const tell = useEffectEvent(onChange);
  useEffect(() => {
    // Only what the user does has a name. A new `value` from above has none.
    const watching = form.watch((typed, { name }) => name && tell(typed.value));
    return () => watching.unsubscribe();
  }, [form]);

  const issues = isEmpty(value) ? [] : (checkValue(field, value).error?.issues ?? []);
  const [message] = Object.values(fieldProblems(issues, reader.language));
  useEffect(() => {
    if (message) form.setError('value', { message });
    else form.clearErrors();
  }, [form, message, value]);

  const bound = { name: 'value', label, hint };
  const offered = options[field.id];
  // One that is withdrawn while it is chosen still shows, or it could not be taken out.
  const withdrawn = itemsOf(value)
    .map(String)
    .filter((one) => !offered?.some((option) => option.value === one))
    .map((one) => ({ value: one, label: t('unlisted') }));
  const Chooser = isMultiple(field) ? SetField : PickerField;
  const { Input } = controlsOf(field);
  return (
    <FormProvider {...form}>
      {offered ? (
        <Chooser {...bound} options={[...offered, ...withdrawn]} />
      ) : (
        <Input {...bound} field={field} reader={reader} />
      )}
    </FormProvider>
  );
}
