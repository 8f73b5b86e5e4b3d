import { useFieldContext } from '@chakra-ui/react';
import { type Tone, tones } from '#contract/fields/choice';
import type { Among } from '#contract/fields/kind';
import { useText } from '@/i18n/messages';
import { Field, type FieldProps } from '@/ui/field';
import { styled } from '@/ui/styled';
import { editorMessages } from './editor-messages';
import type { Setting } from './inputs';

const Select = styled('select', {
  base: {
    w: 'full',
    minW: 0,
    h: 'control',
    px: '2',
    borderWidth: '1px',
    borderColor: 'border.emphasized',
    borderRadius: 'md',
    bg: 'bg',
    textOverflow: 'ellipsis',
    '@media (pointer: coarse)': { fontSize: 'max(1rem, 16px)' },
    _invalid: { borderColor: 'danger.fg' },
    _disabled: { bg: 'bg.muted', color: 'fg.muted' },
  },
});

type Options<Value> = readonly (readonly [value: Value | undefined, label: string])[];

interface SelectProps<Value> extends Pick<Setting<Value>, 'value' | 'onChange'> {
  options: Options<Value>;
  disabled?: boolean;
  /** Its name, where no `Field` around it has one. */
  name?: string;
  /** What it says while its value is none of the options. */
  unlisted?: string;
}

export function SelectInput<Value>({
  options,
  value,
  onChange,
  disabled,
  name,
  unlisted,
}: SelectProps<Value>) {
  const t = useText(editorMessages);
  const inField = useFieldContext()?.getSelectProps();
  const chosen = options.findIndex(([one]) => one === value);
  return (
    <Select
      {...inField}
      aria-label={name}
      disabled={disabled}
      value={chosen}
      onChange={({ target }) => onChange(options[Number(target.value)]?.[0])}
    >
      {chosen < 0 && (
        <option value={-1} disabled>
          {unlisted ?? t('choose')}
        </option>
      )}
      {options.map(([, label], at) => (
        <option key={at} value={at}>
          {label}
        </option>
      ))}
    </Select>
  );
}

export function SelectSetting<const Value>({
  label,
  hint,
  error,
  required,
  ...select
}: FieldProps & SelectProps<Value>) {
  return (
    <Field {...{ label, hint, error, required }}>
      <SelectInput {...select} />
    </Field>
  );
}

export function useToneOptions(): Options<Tone> {
  const t = useText(editorMessages);
  return [[undefined, t('noColour')], ...tones.map((tone) => [tone, t(tone)] as const)];
}

export function AmongSetting({ value, ...setting }: Setting<Among> & { disabled?: boolean }) {
  const t = useText(editorMessages);
  const options = [
    [undefined, t('amongAll')],
    ['department', t('amongDepartment')],
  ] as const;
  return <SelectSetting<Among> {...setting} value={value === 'all' ? undefined : value} options={options} />;
}
