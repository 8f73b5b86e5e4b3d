import { chakra, Input, type InputProps, Textarea } from '@chakra-ui/react';
import type { ComponentProps } from 'react';
import { useController, useFormContext } from 'react-hook-form';
import { keywordFilter } from '#contract/text/search';
import { useText } from '@/i18n/messages';
import { type Choice, Choices } from '@/ui/choices';
import { Field, type FieldProps } from '@/ui/field';
import { PasswordInput } from '@/ui/password-input';
import { Picker, type PickerOption } from '@/ui/picker';
import { Muted } from '@/ui/text';
import { neverKeep } from './form/use-kept-form';
import { manageMessages } from './messages';

// Each control takes its value and its error from the form around it.

export type Bound = Omit<FieldProps, 'error'> & { name: string };

/** Gives `control`, for the input, and `frame`, for the label, hint and error around it. */
export function useBound<Value>({ name, label, required, hint }: Bound) {
  const { field, fieldState } = useController<Record<string, unknown>>({ name });
  return {
    control: { ...field, value: field.value as Value },
    frame: { label, required, hint, error: fieldState.error?.message },
  };
}

type TextProps = Bound & Pick<InputProps, 'type' | 'inputMode' | 'readOnly' | 'autoCapitalize'>;

export function TextField({ type, inputMode, readOnly, autoCapitalize, ...bound }: TextProps) {
  const { control, frame } = useBound<string | number | null>(bound);
  return (
    <Field {...frame}>
      <Input
        {...{ type, inputMode, readOnly, autoCapitalize }}
        autoComplete="off"
        {...control}
        value={control.value ?? ''}
      />
    </Field>
  );
}

export function LongTextField(bound: Bound) {
  const { control, frame } = useBound<string>(bound);
  return (
    <Field {...frame}>
      <Textarea rows={3} {...control} />
    </Field>
  );
}

export function PasswordField({
  autoComplete,
  ...bound
}: Bound & { autoComplete: 'current-password' | 'new-password' }) {
  neverKeep(useFormContext().control, bound.name);
  const { control, frame } = useBound<string>(bound);
  return (
    <Field {...frame} required>
      <PasswordInput autoComplete={autoComplete} {...control} />
    </Field>
  );
}

/** One of a few. Values are compared as text, since a dictionary's are text where a row's may be numbers. */
export function ChoiceField({ options, ...bound }: Bound & { options: readonly Choice[] }) {
  const {
    control: { ref, value, onChange },
    frame,
  } = useBound<string | number | null>(bound);
  return (
    <Choices
      {...frame}
      type="radio"
      ref={ref}
      options={options}
      chosen={[String(value ?? '')]}
      onChange={([chosen]) => onChange(chosen)}
    />
  );
}

export function SetField({ options, ...bound }: Bound & { options: readonly Choice[] }) {
  const {
    control: { ref, value, onChange },
    frame,
  } = useBound<(string | number)[]>(bound);
  return (
    <Choices
      {...frame}
      type="checkbox"
      ref={ref}
      options={options}
      chosen={value.map(String)}
      onChange={(ids) => onChange(ids.toSorted())}
    />
  );
}

export function StatusField(bound: Bound) {
  const t = useText(manageMessages);
  const options = [
    { value: '1', label: t('enabled') },
    { value: '0', label: t('disabled') },
  ];
  return <ChoiceField {...bound} options={options} />;
}

export const searchOptions = (typed: string) => keywordFilter<PickerOption>(typed, ({ label }) => [label]);

export function PickerField({
  options,
  placeholder,
  fallbackLabel,
  ...bound
}: Bound & Pick<ComponentProps<typeof Picker>, 'options' | 'placeholder' | 'fallbackLabel'>) {
  const t = useText(manageMessages);
  const {
    control: { ref, value, onChange },
    frame,
  } = useBound<string | number | null>(bound);
  return (
    <Field {...frame}>
      <Picker
        ref={ref}
        options={options}
        value={value === null ? null : String(value)}
        onChange={onChange}
        search={searchOptions}
        placeholder={placeholder}
        fallbackLabel={fallbackLabel ?? t('unknown')}
      />
    </Field>
  );
}

/** A flag: 1 or 0, or whatever `toValue` makes of a tick. */
export function FlagField({
  name,
  label,
  hint,
  toValue = Number,
}: Bound & { toValue?: (ticked: boolean) => unknown }) {
  const {
    control: { ref, value, onChange },
  } = useBound<number | boolean>({ name, label });
  return (
    <chakra.label display="flex" alignItems="start" gap="2.5" minH="6" cursor="pointer">
      <chakra.input
        ref={ref}
        type="checkbox"
        mt="0.5"
        flexShrink="0"
        checked={Number(value) === 1}
        onChange={({ target }) => onChange(toValue(target.checked))}
      />
      <span>
        {label}{' '}
        <Muted as="span" display="block">
          {hint}
        </Muted>
      </span>
    </chakra.label>
  );
}
