import { codes } from '#contract/codes';
import type { Field } from '#contract/fields/kinds';
import { defaultOf, emptyOf, isMultiple, type Values } from '#contract/fields/values';
import { problems } from '#contract/problems';
import type { List } from '#contract/records/list';
import { creating } from '#contract/writes';
import { type Edit, merge, sameValue } from '../db/merge';
import type { WriteCall } from '../http/route';
import { atField, Refusal, validated } from '../refusal';

// From the body of a write to the form that is to be stored.

/** What a body may hold besides fields: the parts of a write, and what a row has that nobody can set. */
const notFields = ['id', 'base', 'exactBase', 'createTime', 'updateTime', 'pinyin', 'names'];

/**
 * A success must mean that everything was stored, so a field that the list lacks is refused by its name. A console
 * sends its whole form, so an archived field passes while it has the value that its author found in it.
 */
function refuseUnknownFields(list: List, body: Values, found: (field: Field) => unknown) {
  if (list.ignoresUnknownFields) return;
  const untouched = (list.archived ?? []).filter((field) => sameValue(body[field.id], found(field)));
  const known = [...notFields, ...[...list.fields, ...untouched].map(({ id }) => id)];
  const unknown = Object.keys(body).find((key) => !known.includes(key));
  if (unknown === undefined) return;
  const name = unknown.slice(0, 64);
  const { en, zh } = problems.unknownField;
  throw new Refusal(
    400,
    codes.invalid,
    { en: `${name}: ${en}`, zh: `${name}: ${zh}` },
    atField(name, { en, zh }),
  );
}

/** A new record's form, with defaults for what was left out, and the id that its author gave it, if any. */
export function newForm(list: List, { actor, now }: WriteCall, body: Values) {
  refuseUnknownFields(list, body, emptyOf);
  const author = { userId: actor.id, deptId: actor.deptId, now: new Date(now) };
  const defaults = Object.fromEntries(list.fields.map((field) => [field.id, defaultOf(field, author)]));
  const { id, ...form } = validated(creating(list.checkedForm), { ...defaults, ...body });
  return { id: id as string | null | undefined, form };
}

/**
 * A stored record with an edit merged into it, field by field. A set takes what each side added and removed, so it
 * never clashes. Throws the conflict if another field does.
 */
export function mergeEdit<Form extends Values>(list: List, stored: Form, edit: Edit) {
  const sets = list.fields.filter(
    (field) => isMultiple(field) && !('mergedWhole' in field && field.mergedWhole),
  );
  return merge(list.checkedForm, stored, edit, { sets: sets.map(({ id }) => id) }) as Form;
}

/** Likewise, for a list that the engine serves. */
export function editedForm(list: List, stored: Values, edit: Edit) {
  refuseUnknownFields(list, edit, ({ id }) => edit.base?.[id]);
  return mergeEdit(list, stored, edit);
}
