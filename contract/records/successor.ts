import type { ChoiceOption } from '../fields/choice';
import { wordingOf } from '../language';
import type { Mistake } from './check-type';
import type { TypeDefinition, TypeField } from './definition';

// From one version of a type to the next. Stored values go by field and option, so none is ever taken away.

/** All that decides what a field's stored values, and their keys, mean. */
const storageOf = (field: TypeField) =>
  JSON.stringify([
    field.kind,
    'multiple' in field && field.multiple === true,
    field.kind === 'link' && field.to,
    field.kind === 'text' && field.names,
    field.kind === 'choice' && [field.dictionary, typeof field.options?.[0]?.value],
  ]);

/** The first field that would hold another kind of value than it does in `former`, if there is one. */
export function changedKind(former: TypeDefinition, next: TypeDefinition): Mistake | undefined {
  for (const [at, field] of next.fields.entries()) {
    const before = former.fields.find(({ id }) => id === field.id);
    if (!before || storageOf(before) === storageOf(field)) continue;
    const { en, zh } = wordingOf(before.label);
    const wording = {
      en: `The kind of value in “${en}” cannot change. Archive it, and add another field`,
      zh: `“${zh}”的字段类型不能更改，请将其归档后另建字段`,
    };
    return { path: `fields.${at}`, wording };
  }
  return undefined;
}

/** `next`, and after them those of `former` that it lacks, archived. */
function withDropped<Part extends TypeField | ChoiceOption>(
  former: readonly Part[],
  next: readonly Part[],
  idOf: (part: Part) => unknown,
) {
  const kept = new Set(next.map(idOf));
  const dropped = former.filter((part) => !kept.has(idOf(part)));
  return [...next, ...dropped.map((part) => ({ ...part, archived: true }))];
}

/** A definition with the fields and options that it has dropped since `former`, archived. */
export function successorOf(former: TypeDefinition, next: TypeDefinition): TypeDefinition {
  const fields = next.fields.map((field) => {
    const before = former.fields.find(({ id }) => id === field.id);
    if (field.kind !== 'choice' || before?.kind !== 'choice' || !field.options) return field;
    return { ...field, options: withDropped(before.options ?? [], field.options, ({ value }) => value) };
  });
  return { ...next, fields: withDropped(former.fields, fields, ({ id }) => id) };
}
