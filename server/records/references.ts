import { type RawBuilder, sql, type SqlBool } from 'kysely';
import type { Among, Target } from '#contract/fields/kind';
import type { Field } from '#contract/fields/kinds';
import { itemsOf, targetOf, type Values } from '#contract/fields/values';
import type { Wording } from '#contract/language';
import { recordKinds } from '#contract/records/registry';
import { always } from '../db/paging';
import type { Db } from '../db/schema';
import type { Actor } from '../identity/actor';
import {
  departmentAndBelow,
  departmentsInScope,
  usersHiddenFrom,
  usersInScope,
} from '../modules/access/scope';
import { invalidField } from '../refusal';
import { idsWhere, readableBy } from './scope';

// Values that stand for something else: a user, a department, another record or an item of a dictionary.

export function usersOffered(actor: Actor, among: Among | undefined) {
  if (!among) return usersInScope(actor);
  const near = sql<SqlBool>`(users.id = ${actor.id} or users.dept_id in ${departmentAndBelow(actor.deptId)})`;
  return sql<SqlBool>`${among === 'all' ? always : near} and not ${usersHiddenFrom(actor) ?? sql`false`}`;
}

export function departmentsOffered(actor: Actor, among: Among | undefined) {
  if (!among) return departmentsInScope(actor);
  return among === 'all' ? always : sql<SqlBool>`departments.id in ${departmentAndBelow(actor.deptId)}`;
}

/** What a field's picker offers the actor, as a subquery of `id`s, and the refusal of anything else. */
export function offerOf(
  db: Db,
  actor: Actor,
  field: Field,
  target: Target,
): { ids?: RawBuilder<unknown>; otherwise: Wording } {
  const among = 'among' in field ? field.among : undefined;
  const beyond = among
    ? { en: 'not one that this field offers', zh: '不在该字段的可选范围内' }
    : { en: 'outside your data scope', zh: '不在你的数据权限内' };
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
      ids: sql`${db.selectFrom('users').select('id').where(usersOffered(actor, among)).where('status', '=', 1)}`,
      otherwise: {
        en: `This user does not exist, is disabled, or is ${beyond.en}`,
        zh: `该用户不存在、已停用或${beyond.zh}`,
      },
    };
  }
  if (target.resource === 'departments') {
    return {
      ids: sql`${db.selectFrom('departments').select('id').where(departmentsOffered(actor, among)).where('status', '=', 1)}`,
      otherwise: {
        en: `This department does not exist, is disabled, or is ${beyond.en}`,
        zh: `该部门不存在、已停用或${beyond.zh}`,
      },
    };
  }
  const kind = recordKinds.get(target.resource);
  return {
    ...(kind && { ids: idsWhere(kind, readableBy(actor, kind)) }),
    otherwise: { en: 'This record does not exist, or you may not see it', zh: '该记录不存在，或你无权查看' },
  };
}

/** Refuses a value that the actor could not have picked. One that the record had already is not their doing. */
export async function checkReferences(
  db: Db,
  actor: Actor,
  fields: readonly Field[],
  form: Values,
  stored: Values = {},
) {
  for (const field of fields) {
    const target = targetOf(field);
    const held = itemsOf(stored[field.id]);
    const added = itemsOf(form[field.id]).filter((value) => !held.includes(value));
    if (!target || added.length === 0) continue;

    const { ids, otherwise } = offerOf(db, actor, field, target);
    const found =
      ids &&
      (await sql`select distinct id from ${ids} as offered where id in (${sql.join(added.map(String))})`.execute(
        db,
      ));
    if (found?.rows.length !== added.length) throw invalidField(field.id, otherwise);
  }
}
