import { type Expression, sql, type SqlBool } from 'kysely';
import { type RecordKind, tableOf } from '#contract/records/registry';
import { dataScopes } from '#contract/roles';
import { always } from '../db/paging';
import type { Actor } from '../identity/actor';
import { departmentAndBelow } from '../modules/access/scope';

/** The rows that data scope lets the actor see. A record belongs to its author, and to the department they were in. */
export function rowsInScope(kind: RecordKind, actor: Actor): Expression<SqlBool> {
  if (!kind.scoped) return always;
  const column = (name: string) => sql.ref(`${tableOf(kind)}.${name}`);
  const own = sql<SqlBool>`${column('createBy')} = ${actor.id}`;
  return {
    [dataScopes.everything]: always,
    [dataScopes.departmentAndBelow]: sql<SqlBool>`(${own} or ${column('deptId')} in ${departmentAndBelow(actor.deptId)})`,
    [dataScopes.department]: sql<SqlBool>`(${own} or ${column('deptId')} = ${actor.deptId})`,
    [dataScopes.self]: own,
  }[actor.dataScope];
}

/** A subquery: the ids of the records of this kind that meet the condition. */
export const idsWhere = (kind: RecordKind, condition: Expression<SqlBool>) =>
  sql<string>`(select id from ${sql.table(tableOf(kind))} where ${condition})`;
