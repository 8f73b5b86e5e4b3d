import { chakra, Input, type InputProps } from '@chakra-ui/react';
import { type ReactNode, useId, useState } from 'react';
import { schemaOf } from '#contract/fields/schema';
import type { Language, Text } from '#contract/language';
import { fieldProblems } from '#contract/problems';
import { useLanguage, useText } from '@/i18n/messages';
import { Field, type FieldProps } from '@/ui/field';
import { styled } from '@/ui/styled';
import { Muted } from '@/ui/text';
import { noText } from './changes';
import { useEditor } from './editor-context';
import { editorMessages } from './editor-messages';

// The designer's controls. A setting that is switched off or left blank is reported as undefined, so that the
// definition says only what was chosen.

export interface Setting<Value> extends FieldProps {
  value: Value | undefined;
  onChange: (value: Value | undefined) => void;
}

/** Settings side by side, as far as there is room. */
export const Columns = styled('div', {
  base: {
    display: 'grid',
    gridTemplateColumns: 'repeat(auto-fill, minmax(min(13rem, 100%), 1fr))',
    gap: '3',
  },
});

export function Group({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <chakra.section aria-label={title} display="flex" flexDirection="column" gap="3" minW="0">
      <div>
        <chakra.h2 fontWeight="semibold">{title}</chakra.h2>
        {hint && <Muted>{hint}</Muted>}
      </div>
      {children}
    </chakra.section>
  );
}

type WordsProps = Pick<Setting<Text>, 'value' | 'onChange'> &
  Omit<InputProps, 'value' | 'onChange'> & { writing: Language };

/** A text in the language that is being written. While that is blank, it shows the other, which then stands in. */
export function WordsInput({ value, onChange, placeholder, writing, ...input }: WordsProps) {
  const [own, other] = writing === 'en' ? (['en', 'zh'] as const) : (['zh', 'en'] as const);
  const withTyped = (typed: string) =>
    typed || value?.[other]
      ? ({ [own]: typed || undefined, [other]: value?.[other] || undefined } as Text)
      : undefined;
  return (
    <Input
      autoComplete="off"
      lang={own}
      placeholder={value?.[other] || placeholder}
      value={value?.[own] ?? ''}
      onChange={({ target }) => onChange(withTyped(target.value))}
      {...input}
    />
  );
}

export function WordsSetting({ value, onChange, ...frame }: Setting<Text>) {
  return (
    <Field {...frame}>
      <WordsInput writing={useEditor().writing} value={value} onChange={onChange} />
    </Field>
  );
}

/** The label of the part at `path`. A part that has just been added starts with the focus in it. */
export function LabelSetting(props: {
  path: string;
  value: Text;
  onChange: (changes: { label: Text }) => void;
}) {
  const t = useText(editorMessages);
  const { writing, mistakeAt } = useEditor();
  const { value, path, onChange } = props;
  return (
    <Field label={t('label')} required error={mistakeAt(`${path}.label`)}>
      <WordsInput
        writing={writing}
        autoFocus={value === noText}
        value={value}
        onChange={(label = noText) => onChange({ label })}
      />
    </Field>
  );
}

type TextProps = Setting<string> & Pick<InputProps, 'placeholder' | 'readOnly'>;

export function TextSetting({ value, onChange, placeholder, readOnly, ...frame }: TextProps) {
  return (
    <Field {...frame}>
      <Input
        autoComplete="off"
        autoCapitalize="none"
        readOnly={readOnly}
        placeholder={placeholder}
        value={value ?? ''}
        onChange={({ target }) => onChange(target.value || undefined)}
      />
    </Field>
  );
}

/** As a form's number field does. */
const readNumber = (text: string) =>
  schemaOf({ id: 'number', kind: 'number', label: noText }).safeParse(text, { reportInput: true });

export function NumberSetting({
  value,
  onChange,
  placeholder,
  ...frame
}: Setting<number> & { placeholder?: string }) {
  const language = useLanguage();
  // What is half typed, such as "1." or "-", must stay as it is.
  const [typed, setTyped] = useState<string | null>(null);
  function type(text: string) {
    setTyped(text);
    // A text that is no number goes into the definition as it is, and keeps that from being saved.
    onChange(text.trim() ? ((readNumber(text).data ?? text) as number) : undefined);
  }
  const issues = typeof value === 'string' && readNumber(value).error?.issues;
  return (
    <Field {...frame} error={issues ? fieldProblems(issues, language)[''] : frame.error}>
      <Input
        autoComplete="off"
        placeholder={placeholder}
        value={typed ?? value ?? ''}
        onChange={({ target }) => type(target.value)}
        onBlur={() => setTyped(null)}
      />
    </Field>
  );
}

interface TickProps extends Pick<FieldProps, 'label' | 'hint'> {
  value: boolean | undefined;
  onChange: (value: true | undefined) => void;
  disabled?: boolean;
}

export function Tick({ label, hint, value = false, onChange, disabled }: TickProps) {
  const id = useId();
  return (
    <chakra.div display="flex" alignItems="start" gap="2.5" minH="6">
      <chakra.input
        id={id}
        type="checkbox"
        mt="0.5"
        flexShrink="0"
        aria-describedby={hint ? `${id}-hint` : undefined}
        checked={value}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked || undefined)}
      />
      <div>
        <chakra.label htmlFor={id} display="block" cursor="pointer">
          {label}
        </chakra.label>
        {hint && <Muted id={`${id}-hint`}>{hint}</Muted>}
      </div>
    </chakra.div>
  );
}
