import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import { type RecordKind, recordKinds, tableOf } from '#contract/records/registry';
import { dataScopes } from '#contract/roles';
import type { Resource } from '#contract/sync';
import { always } from '../db/paging';
import type { Db } from '../db/schema';
import type { Tx } from '../db/transaction';
import type { Actor } from '../identity/actor';
import { departmentAndBelow } from '../modules/access/scope';

// A record of a scoped list belongs to its author, and to the department that they were in.

function ownerInScope(table: string, actor: Actor): Expression<SqlBool> {
  const column = (name: string) => sql.ref(`${table}.${name}`);
  const own = sql<SqlBool>`${column('createBy')} = ${actor.id}`;
  return {
    [dataScopes.everything]: always,
    [dataScopes.departmentAndBelow]: sql<SqlBool>`(${own} or ${column('deptId')} in ${departmentAndBelow(actor.deptId)})`,
    [dataScopes.department]: sql<SqlBool>`(${own} or ${column('deptId')} = ${actor.deptId})`,
    [dataScopes.self]: own,
  }[actor.dataScope];
}

/** The rows that data scope lets the actor see. */
export const rowsInScope = (kind: RecordKind, actor: Actor) =>
  kind.scoped ? ownerInScope(tableOf(kind), actor) : always;

/** A subquery: the ids of the records of this kind that meet the condition. */
export const idsWhere = (kind: RecordKind, condition: Expression<SqlBool>) =>
  sql<string>`(select id from ${sql.table(tableOf(kind))} where ${condition})`;

/** Notes whose a record is before it is deleted, so that the log goes on showing its values to the same readers. */
export async function keepOwner({ db, now }: Tx, kind: RecordKind, id: string) {
  await sql`insert into former_records (resource, id, create_by, dept_id, delete_time)
    select ${kind.resource}, id, create_by, dept_id, ${now} from ${sql.table(tableOf(kind))}
    where id = ${id}`.execute(db);
}

/** A subquery: the ids of the deleted records of this kind that the actor would see if they were still there. */
export const formerIdsInScope = (db: Db, kind: RecordKind, actor: Actor) =>
  db
    .selectFrom('formerRecords')
    .select('formerRecords.id')
    .where('formerRecords.resource', '=', kind.resource)
    .where(ownerInScope('formerRecords', actor));

/** Has devices ask again for every record that belongs to one of these departments, a subquery of their ids. */
export async function stampRecordsOf({ db, stamp }: Tx, departments: RawBuilder<string>) {
  for (const kind of recordKinds.all().filter(({ scoped }) => scoped)) {
    const { rows } = await sql<{ id: string }>`
      select id from ${sql.table(tableOf(kind))} where dept_id in ${departments}`.execute(db);
    const ids = rows.map(({ id }) => id);
    if (ids.length > 0) stamp(kind.resource as Resource, ids);
  }
}
