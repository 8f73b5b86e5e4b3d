import * as z from 'zod/mini';
import type { Field } from '#contract/fields/kinds';
import { isEmpty, itemsOf, type Values } from '#contract/fields/values';
import { inSentence, wordingOf } from '#contract/language';
import { problems } from '#contract/problems';
import { formOf } from '#contract/records/partial-form';
import { typeVersion } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { type Edit, merge, sameValue } from '../db/merge';
import type { Db } from '../db/schema';
import type { WriteCall } from '../http/route';
import { defaultsOf, setsAmong, unknownField } from '../records/forms';
import { invalidField, ruleBroken, validated } from '../refusal';
import { everyField, valuesIn } from './store';
import { typeAt } from './types';

// From the body of a write to the values that are to be stored. A device may have held the write for weeks, so it is
// checked against the version of the type that its author saw.

/** What a body may hold besides fields: the parts of a write, and what a row has that its form does not set. */
const notFields = new Set(
  `id base exactBase typeVersion number deptId createBy createTime updateTime state assigneeId lastStep names pinyin
  attachments`.split(/\s+/),
);

async function versionSeen(db: Db, latest: RecordType, body: Values) {
  const { typeVersion: named = latest.version } = validated(z.object({ typeVersion }), body);
  const seen = named === latest.version ? latest : await typeAt(db, latest.key, named);
  if (!seen)
    throw invalidField('typeVersion', { en: 'This type has no such version', zh: '该记录类型没有这个版本' });
  if (!seen.definition.archived) return seen;
  const name = wordingOf(latest.name);
  throw ruleBroken({
    en: `The type ${inSentence(name.en)} is archived, and takes no new forms`,
    zh: `“${name.zh}”已归档，不再接受新的表单`,
  });
}

const archivedField = (id: string) =>
  invalidField(id, {
    en: `The field ${id} is archived. Only a write that names an earlier typeVersion may fill it`,
    zh: `字段 ${id} 已归档，只有指明较早 typeVersion 的写入才能填写它`,
  });

/** A field as its author saw it, with the options that it has gained since. One that either version offers is offered. */
function withLaterOptions(seen: Field, latest: Field): Field {
  if (seen === latest || seen.kind !== 'choice' || latest.kind !== 'choice' || !latest.options) return seen;
  const wasOffered = (value: unknown) =>
    seen.options?.some((option) => option.value === value && !option.archived);
  return {
    ...seen,
    options: latest.options.map((option) =>
      wasOffered(option.value) ? { ...option, archived: false } : option,
    ),
  };
}

/**
 * The fields by which a write is checked, given the values that its author `found`. One from an older version may
 * also fill a field of any other, since a device folds a refused change together with those made after it.
 */
async function fieldsFor(db: Db, latest: RecordType, body: Values, found: Values) {
  const seen = await versionSeen(db, latest, body);
  const isFilled = (id: string) =>
    id in body && !sameValue(body[id], found[id]) && !(isEmpty(body[id]) && isEmpty(found[id]));
  const fields = everyField(latest).flatMap((field): Field[] => {
    const own = seen.fields.find(({ id }) => id === field.id);
    if (own) return [withLaterOptions(own, field)];
    if (!isFilled(field.id)) return [];
    if (seen === latest) throw archivedField(field.id);
    return [{ ...field, required: false }];
  });
  const unknown = Object.keys(body).find(
    (key) => !notFields.has(key) && !everyField(latest).some(({ id }) => id === key),
  );
  if (unknown !== undefined) throw unknownField(unknown);
  return fields;
}

function refuseArchivedOptions(fields: readonly Field[], values: Values, held: Values) {
  for (const field of fields) {
    const added = itemsOf(values[field.id]).filter((value) => !itemsOf(held[field.id]).includes(value));
    if (
      field.kind === 'choice' &&
      field.options?.some(({ value, archived }) => archived && added.includes(value))
    )
      throw invalidField(field.id, problems.choice);
  }
}

/** A new record's value for every field, with defaults for what was left out, and the fields that checked them. */
export async function newValues(call: WriteCall, type: RecordType, body: Values) {
  const blank = valuesIn({}, everyField(type));
  const fields = await fieldsFor(call.db, type, body, blank);
  const isAsLatest =
    fields.length === type.fields.length && fields.every((field, at) => field === type.fields[at]);
  const form = isAsLatest ? type.checkedForm : formOf(fields, () => true);
  const values = { ...blank, ...validated(form, { ...defaultsOf(fields, call), ...body }) };
  refuseArchivedOptions(fields, values, blank);
  return { values, fields };
}

/**
 * The stored values with an edit merged into them. Only what it touches is checked: the rest may be a colleague's, or
 * from another version. Throws the conflict if a field clashes.
 */
export async function editedValues({ db }: WriteCall, type: RecordType, stored: Values, edit: Edit) {
  const found = { ...stored, ...edit.base };
  const fields = await fieldsFor(db, type, edit, found);
  const touched = fields
    .filter(({ id }) => id in edit && !sameValue(edit[id], found[id]))
    .map(({ id }) => id);
  const others = type.fields.filter(({ id }) => !fields.some((field) => field.id === id));
  const form = formOf([...fields, ...others.map((field) => ({ ...field, required: false }))], (id) =>
    touched.includes(id),
  );
  const sent = {
    ...Object.fromEntries(touched.map((id) => [id, edit[id]])),
    base: edit.base,
    exactBase: edit.exactBase,
  };
  const values = { ...stored, ...merge(form, stored, sent, { sets: setsAmong(fields) }) };
  refuseArchivedOptions(fields, values, stored);
  return { values, fields };
}
