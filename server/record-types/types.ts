import type { Field } from '#contract/fields/kinds';
import { holds } from '#contract/permissions';
import type { TypeDefinition } from '#contract/records/definition';
import { typeKey } from '#contract/records/definition-schema';
import { isTypePermission, isTypeResource, keyOfResource } from '#contract/records/names';
import { type RecordType, recordTypeOf } from '#contract/records/record-type';
import { recordKinds } from '#contract/records/registry';
import type { Db } from '../db/schema';
import type { Actor } from '../identity/actor';
import { notFound } from '../refusal';

// Reading record types. Any node may save one, so each call asks which version is the latest. What follows from a
// version never changes, and is worked out once.

const known = new Map<string, { tag: string; type: RecordType }>();

/** One version of a type; nothing if it never had that. */
export async function typeAt(db: Db, key: string, version: number) {
  const row = await db
    .selectFrom('recordTypeVersions')
    .select('definition')
    .where('key', '=', key)
    .where('version', '=', version)
    .executeTakeFirst();
  return row && recordTypeOf({ definition: JSON.parse(row.definition) as TypeDefinition, version });
}

/** The latest version of these types, or of all, in the order of their keys. The log and links then know them too. */
export async function latestTypes(db: Db, keys?: readonly string[]) {
  if (keys?.length === 0) return [];
  const latest = await db
    .selectFrom('recordTypes')
    .select(['key', 'version', 'tag'])
    .$if(keys !== undefined, (types) => types.where('key', 'in', keys ?? []))
    .orderBy('key')
    .execute();
  const types: RecordType[] = [];
  for (const { key, version, tag } of latest) {
    const held = known.get(key);
    const type = held?.tag === tag ? held.type : await typeAt(db, key, version);
    if (!type) continue;
    known.set(key, { tag, type });
    recordKinds.register(type);
    types.push(type);
  }
  return types;
}

export async function getType(db: Db, key: string) {
  const [type] = typeKey.safeParse(key).success ? await latestTypes(db, [key]) : [];
  if (!type) throw notFound({ en: 'There is no such record type', zh: '该记录类型不存在' });
  return type;
}

/** The types on which the actor holds any permission. */
export async function typesOf(db: Db, actor: Actor) {
  if (!actor.isRoot && !actor.perms.some(isTypePermission)) return [];
  return (await latestTypes(db)).filter((type) => holds(actor, type.actions.map(type.permission)));
}

/** The types that these fields link to. */
export const linkedTypes = (db: Db, fields: readonly Field[]) =>
  latestTypes(
    db,
    fields.flatMap((field) =>
      field.kind === 'link' && isTypeResource(field.to) ? keyOfResource(field.to) : [],
    ),
  );

/** What changes about a type without a new version, such as how many records it has. */
export const standingOf = (db: Db, { key }: RecordType) =>
  db.selectFrom('recordTypes').selectAll().where('key', '=', key).executeTakeFirstOrThrow();
