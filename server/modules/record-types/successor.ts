import { isDeepStrictEqual } from 'node:util';
import type { ChoiceOption } from '#contract/fields/choice';
import { type Wording, wordingOf } from '#contract/language';
import type { TypeDefinition, TypeField } from '#contract/records/definition';
import { invalidField } from '../../refusal';

// From one version of a type to the next. Stored values go by field and option, so none is ever taken away.

/** All that decides what a field's stored values, and their keys, mean. */
const storageOf = (field: TypeField) => ({
  kind: field.kind,
  multiple: 'multiple' in field && field.multiple === true,
  to: field.kind === 'link' && field.to,
  names: field.kind === 'text' && field.names,
  dictionary: field.kind === 'choice' && field.dictionary,
  values: field.kind === 'choice' && typeof field.options?.[0]?.value,
});

function cannotChange({ label }: TypeField): Wording {
  const { en, zh } = wordingOf(label);
  return {
    en: `What kind of value ${en} holds cannot change. Archive it, and add another field`,
    zh: `“${zh}”的字段类型不能更改，请将其归档后另建字段`,
  };
}

function withFormerOptions(field: TypeField, former: readonly ChoiceOption[] = []): TypeField {
  if (field.kind !== 'choice' || !field.options) return field;
  const { options } = field;
  const dropped = former.filter(({ value }) => !options.some((option) => option.value === value));
  return { ...field, options: [...options, ...dropped.map((option) => ({ ...option, archived: true }))] };
}

/** A definition with the fields and options that it has dropped since `former`, archived. Refuses a changed kind. */
export function successorOf(former: TypeDefinition | undefined, next: TypeDefinition): TypeDefinition {
  const fields = next.fields.map((field, at) => {
    const before = former?.fields.find(({ id }) => id === field.id);
    if (!before) return field;
    if (!isDeepStrictEqual(storageOf(before), storageOf(field)))
      throw invalidField(`fields.${at}`, cannotChange(before));
    return withFormerOptions(field, before.kind === 'choice' ? before.options : []);
  });
  const dropped = former?.fields.filter(({ id }) => !next.fields.some((field) => field.id === id)) ?? [];
  // As it will be read back, without what is `undefined`.
  const stored = JSON.stringify({
    ...next,
    fields: [...fields, ...dropped.map((field) => ({ ...field, archived: true }))],
  });
  return JSON.parse(stored) as TypeDefinition;
}

/** Whether the rows that devices hold, or which of them they should, differ though no record has changed. */
export function needsDownload(former: TypeDefinition, next: TypeDefinition) {
  const returns = ({ id, archived }: TypeField) =>
    archived && next.fields.some((field) => field.id === id && !field.archived);
  const held = ({ keep, workflow }: TypeDefinition) => [
    keep ?? {},
    Boolean(workflow),
    keep && workflow?.states.filter(({ closed }) => closed).map(({ id }) => id),
  ];
  return former.fields.some(returns) || !isDeepStrictEqual(held(former), held(next));
}
