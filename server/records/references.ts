import { type RawBuilder, sql } from 'kysely';
import type { Target } from '#contract/fields/kind';
import { itemsOf, refersToRecords, targetOf, type Values } from '#contract/fields/values';
import type { Wording } from '#contract/language';
import { holds } from '#contract/permissions';
import type { List } from '#contract/records/list';
import { recordKinds } from '#contract/records/registry';
import { batches } from '../db/batches';
import { namesOfRecords } from '../db/record-names';
import type { Db } from '../db/schema';
import type { Actor } from '../identity/actor';
import { departmentsInScope, usersInScope } from '../modules/access/scope';
import { invalidField } from '../refusal';
import { idsWhere, rowsInScope } from './scope';

// Values that stand for something else: a user, a department, another record or an item of a dictionary.

/** What a picker offers the actor, as a subquery of `id`s, and the refusal of anything else. */
export function offerOf(
  db: Db,
  actor: Actor,
  target: Target,
): { ids?: RawBuilder<unknown>; otherwise: Wording } {
  if ('dictionary' in target) {
    const values = db
      .selectFrom('dictionaryItems')
      .innerJoin('dictionaries', 'dictionaries.id', 'dictId')
      .select('value as id')
      .where('dictCode', '=', target.dictionary)
      .where('dictionaries.status', '=', 1)
      .where('dictionaryItems.status', '=', 1);
    return {
      ids: sql`${values}`,
      otherwise: { en: 'Choose one of the listed values', zh: '请选择列出的值' },
    };
  }
  if (target.resource === 'users') {
    return {
      ids: sql`${db.selectFrom('users').select('id').where(usersInScope(actor)).where('status', '=', 1)}`,
      otherwise: {
        en: 'This user does not exist, is disabled, or is outside your data scope',
        zh: '该用户不存在、已停用或不在你的数据权限内',
      },
    };
  }
  if (target.resource === 'departments') {
    return {
      ids: sql`${db.selectFrom('departments').select('id').where(departmentsInScope(actor)).where('status', '=', 1)}`,
      otherwise: {
        en: 'This department does not exist, is disabled, or is outside your data scope',
        zh: '该部门不存在、已停用或不在你的数据权限内',
      },
    };
  }
  const kind = recordKinds.get(target.resource);
  return {
    ...(kind?.access && holds(actor, kind.access) && { ids: idsWhere(kind, rowsInScope(kind, actor)) }),
    otherwise: { en: 'This record does not exist, or you may not see it', zh: '该记录不存在，或你无权查看' },
  };
}

/** Refuses a value that the actor could not have picked. One that the record had already is not their doing. */
export async function checkReferences(db: Db, actor: Actor, list: List, form: Values, stored: Values = {}) {
  for (const field of list.fields) {
    const target = targetOf(field);
    const held = itemsOf(stored[field.id]);
    const added = itemsOf(form[field.id]).filter((value) => !held.includes(value));
    if (!target || added.length === 0) continue;

    const { ids, otherwise } = offerOf(db, actor, target);
    const found =
      ids &&
      (await sql`select distinct id from ${ids} as offered where id in (${sql.join(added.map(String))})`.execute(
        db,
      ));
    if (found?.rows.length !== added.length) throw invalidField(field.id, otherwise);
  }
}

/** Gives each row the `names` of the records that it refers to, which its reader may have no other way to learn. */
export async function withNames<Row extends Values>(db: Db, list: List, rows: Row[]): Promise<Row[]> {
  const referring = list.fields.filter(refersToRecords);
  if (referring.length === 0) return rows;
  const idsIn = (row: Row, fields = referring) => fields.flatMap(({ id }) => itemsOf(row[id]).map(String));

  const known = new Map<string, string>();
  for (const field of referring) {
    const { resource } = targetOf(field) as { resource: string };
    const ids = new Set(rows.flatMap((row) => idsIn(row, [field])));
    for (const [id, name] of await namesOfRecords(db, resource, [...ids])) known.set(id, name.zh);
    if (resource !== 'users') continue;
    for (const batch of batches([...ids].filter((id) => !known.has(id)))) {
      const deleted = await db
        .selectFrom('formerUsers')
        .select(['id', 'nickname'])
        .where('id', 'in', batch)
        .execute();
      for (const { id, nickname } of deleted) known.set(id, nickname);
    }
  }
  return rows.map((row) => ({
    ...row,
    names: Object.fromEntries(idsIn(row).flatMap((id) => (known.has(id) ? [[id, known.get(id)]] : []))),
  }));
}
