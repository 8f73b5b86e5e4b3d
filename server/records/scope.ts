import { type Expression, type RawBuilder, sql, type SqlBool } from 'kysely';
import { holds, type Permission } from '#contract/permissions';
import { isTypeResource, keyOfResource, resourceOfType } from '#contract/records/names';
import { type RecordKind, tableOf } from '#contract/records/registry';
import { dataScopes } from '#contract/roles';
import { always } from '../db/paging';
import type { Tx } from '../db/transaction';
import type { Actor } from '../identity/actor';
import { actingWith, departmentAndBelow } from '../modules/access/scope';

// A record of a type belongs to its author, to whom it is assigned, and to the department that its author was in.

type OwnedTable = 'records' | 'bin' | 'formerRecords';

const never = sql<SqlBool>`false`;

/** The records that a permission of the actor's reaches. */
export function ownedInScope(
  actor: Actor,
  perm: Permission,
  table: OwnedTable = 'records',
): Expression<SqlBool> {
  if (!holds(actor, perm)) return never;
  const column = (name: string) => sql.ref(`${table}.${name}`);
  const own = sql`${column('createBy')} = ${actor.id} or ${column('assigneeId')} = ${actor.id}`;
  return {
    [dataScopes.everything]: always,
    [dataScopes.departmentAndBelow]: sql<SqlBool>`(${own} or ${column('deptId')} in ${departmentAndBelow(actor.deptId)})`,
    [dataScopes.department]: sql<SqlBool>`(${own} or ${column('deptId')} = ${actor.deptId})`,
    [dataScopes.self]: sql<SqlBool>`(${own})`,
  }[actingWith(actor, perm).dataScope];
}

/** The records of a type that the actor may read, by default under the permission to list them. */
export function readableBy(
  actor: Actor,
  kind: RecordKind,
  { perm = kind.access, table }: { perm?: Permission | undefined; table?: OwnedTable } = {},
) {
  if (!perm || !holds(actor, perm)) return never;
  return kind.scoped ? ownedInScope(actor, perm, table) : always;
}

/**
 * Groups record types by how far a permission of the actor's reaches in them. A query about many types then needs a
 * condition for each group only: with one for each type, PostgreSQL compiles it for minutes.
 */
export function byReach<Type extends RecordKind>(types: readonly Type[], reachOf: (type: Type) => unknown) {
  const groups = new Map<unknown, { first: Type; resources: string[] }>();
  for (const type of types) {
    const group = groups.get(reachOf(type)) ?? { first: type, resources: [] };
    group.resources.push(type.resource);
    groups.set(reachOf(type), group);
  }
  return [...groups.values()];
}

/** A subquery: the ids of the records of this kind that meet the condition, for a caller that asks for a few by id. */
export function idsWhere(kind: RecordKind, condition: Expression<SqlBool>) {
  const { resource } = kind;
  const isOfKind = isTypeResource(resource) ? sql`records.type = ${keyOfResource(resource)}` : always;
  return sql<string>`(select id from ${sql.table(tableOf(kind))} where (${isOfKind} and ${condition}) is true)`;
}

/** Has devices ask again for the notices and records of these departments, a subquery of their ids. */
export async function stampRecordsOf({ db, stamp }: Tx, departments: RawBuilder<string>) {
  const notices = await db.selectFrom('notices').select('id').where('deptId', 'in', departments).execute();
  const records = await db
    .selectFrom('records')
    .select(['id', 'type'])
    .where('deptId', 'in', departments)
    .execute();
  stamp(
    'notices',
    notices.map(({ id }) => id),
  );
  for (const { id, type } of records) stamp(resourceOfType(type), [id]);
}
