import { codes } from '#contract/codes';
import type { Author } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { defaultOf, isMultiple, type Values } from '#contract/fields/values';
import { problems } from '#contract/problems';
import type { List } from '#contract/records/list';
import { creating } from '#contract/writes';
import { type Edit, merge } from '../db/merge';
import type { WriteCall } from '../http/route';
import { atField, Refusal, validated } from '../refusal';

// From the body of a write to the form that is to be stored.

/** What a body may hold besides fields: the parts of a write, and what a row has that nobody can set. */
const notFields = ['id', 'base', 'exactBase', 'createTime', 'updateTime', 'pinyin', 'names'];

/** The refusal of a value for which there is no field. A success must mean that everything was stored. */
export function unknownField(id: string) {
  const name = id.slice(0, 64);
  const { en, zh } = problems.unknownField;
  return new Refusal(
    400,
    codes.invalid,
    { en: `${name}: ${en}`, zh: `${name}: ${zh}` },
    atField(name, { en, zh }),
  );
}

function refuseUnknownFields(list: List, body: Values) {
  const unknown = Object.keys(body).find(
    (key) => !notFields.includes(key) && !Object.hasOwn(list.form.shape, key),
  );
  if (unknown !== undefined && !list.ignoresUnknownFields) throw unknownField(unknown);
}

export const authorOf = ({ actor, now }: Pick<WriteCall, 'actor' | 'now'>): Author => ({
  userId: actor.makerId ? undefined : actor.id,
  deptId: actor.deptId,
  now: new Date(now),
});

/** The values that a new record of the caller's starts with. */
export function defaultsOf(fields: readonly Field[], call: WriteCall) {
  const author = authorOf(call);
  return Object.fromEntries(fields.map((field) => [field.id, defaultOf(field, author)]));
}

/** The fields that take what each of two edits added and removed, and so never clash. */
export const setsAmong = (fields: readonly Field[]) =>
  fields
    .filter((field) => isMultiple(field) && !('mergedWhole' in field && field.mergedWhole))
    .map(({ id }) => id);

/** A new record's form, with defaults for what was left out, and the id that its author gave it, if any. */
export function newForm(list: List, call: WriteCall, body: Values) {
  refuseUnknownFields(list, body);
  const { id, ...form } = validated(creating(list.checkedForm), {
    ...defaultsOf(list.fields, call),
    ...body,
  });
  return { id: id as string | null | undefined, form };
}

/** A stored record with an edit merged into it, field by field. Throws the conflict if a field clashes. */
export const mergeEdit = <Form extends Values>(list: List, stored: Form, edit: Edit) =>
  merge(list.checkedForm, stored, edit, { sets: setsAmong(list.fields) }) as Form;

/** Merges an edit as `mergeEdit` does, but first refuses any field that the list lacks. */
export function editedForm(list: List, stored: Values, edit: Edit) {
  refuseUnknownFields(list, edit);
  return mergeEdit(list, stored, edit);
}
