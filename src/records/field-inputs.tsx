import { createContext, Fragment, type ReactNode, use } from 'react';
import { useFormState, useWatch } from 'react-hook-form';
import type { Reader } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { defaultOf, isAsked, type Values } from '#contract/fields/values';
import { inSentence, say, wordingOf } from '#contract/language';
import { fieldOf, type List } from '#contract/records/list';
import { isOffered } from '@/api/features';
import type { InputProps } from '@/fields/controls';
import { controlsOf } from '@/fields/kinds';
import { NameFields } from '@/manage/name-fields';

/** The list that the form around an input is for. */
export const FormOfList = createContext<{ list: List; reader: Reader } | null>(null);

function useFormOfList() {
  const form = use(FormOfList);
  if (!form) throw new Error('An input is shown inside a DescribedDrawer');
  return form;
}

type Overrides = Partial<Pick<InputProps<Field>, 'hint' | 'readOnly' | 'required'>>;

function Input({ field, ...overrides }: { field: Field } & Overrides) {
  const { reader } = useFormOfList();
  const { Input: Control } = controlsOf(field);
  return (
    <Control
      field={field}
      reader={reader}
      name={field.id}
      label={say(field.label, reader.language)}
      hint={field.help && say(field.help, reader.language)}
      // One that starts with a value needs no mark to have it filled in.
      required={field.required && defaultOf(field) === undefined}
      {...overrides}
    />
  );
}

/** A field that is not asked for keeps its value. If that is refused it shows again, or the error would be out of sight. */
function ConditionalInput(props: { field: Field } & Overrides) {
  const { id, showIf } = props.field;
  const deciding = showIf?.field ?? '';
  const values: Values = { [deciding]: useWatch({ name: deciding }) };
  const { errors } = useFormState({ name: id });
  return (isAsked(props.field, values) || Boolean(errors[id])) && <Input {...props} />;
}

/** A record's name, with its English one beside it. */
function TitleInputs({ main, english }: { main: Field; english: Field }) {
  const { language } = useFormOfList().reader;
  const { en, zh } = wordingOf(main.label);
  const bound = ({ id, label }: Field) => ({ name: id, label: say(label, language) });
  return (
    <NameFields
      main={bound(main)}
      english={{ ...bound(english), feature: english.feature }}
      chineseLabel={say({ en: `Chinese ${inSentence(en)}`, zh: `中文${zh}` }, language)}
    />
  );
}

/** The input for one field of the form's list, as its kind draws it. */
export function FieldInput({ id, ...overrides }: { id: string } & Overrides) {
  const { list } = useFormOfList();
  const field = fieldOf(list, id);
  if (id === list.englishTitleField || !isOffered(field)) return null;
  if (id === list.titleField && list.englishTitleField)
    return <TitleInputs main={field} english={fieldOf(list, list.englishTitleField)} />;
  return field.showIf ? (
    <ConditionalInput field={field} {...overrides} />
  ) : (
    <Input field={field} {...overrides} />
  );
}

interface Layout {
  /** The fields to begin with. The others follow in the order of the description. */
  first?: readonly string[];
  /** By field, what the form draws in place of the kind's input. */
  instead?: Readonly<Record<string, ReactNode>>;
}

/** The inputs for all the fields of the form's list. */
export function FieldInputs({ first = [], instead = {} }: Layout) {
  const { list } = useFormOfList();
  return [...new Set([...first, ...list.fields.map(({ id }) => id)])].map((id) => (
    <Fragment key={id}>{id in instead ? instead[id] : <FieldInput id={id} />}</Fragment>
  ));
}
