import { sql } from 'kysely';
import {
  type Department,
  type DepartmentForm,
  departmentList,
  type DepartmentQuery,
} from '#contract/departments';
import { distinctNames } from '#contract/distinct-names';
import type { Linked } from '#contract/tree';
import { batches } from '../../db/batches';
import { hasRow } from '../../db/paging';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import type { Actor } from '../../identity/actor';
import { type ListQuery, listTable } from '../../records/table';
import { departmentAndBelow, departmentsInScope, outsideScope } from '../access/scope';

export const departmentTable = listTable<Department, 'departments'>(departmentList);

export const visibleDepartments = (db: Db, actor: Actor) =>
  departmentTable.all(db).where(departmentsInScope(actor));

export async function listDepartments(
  db: Db,
  actor: Actor,
  query: DepartmentQuery & Pick<ListQuery, 'field' | 'direction'>,
): Promise<Department[]> {
  const rows = departmentTable.matching(visibleDepartments(db, actor), query);
  return (await departmentTable.inOrder(rows, query).execute()).map(departmentTable.present);
}

/** Nothing if there is no such department; a refusal, at `field` if given, if it is out of the actor's sight. */
export async function findDepartment(db: Db, actor: Actor, id: string, field?: string) {
  const department = await visibleDepartments(db, actor).where('id', '=', id).executeTakeFirst();
  if (!department && (await hasRow(db, 'departments', id))) {
    throw outsideScope(field);
  }
  return department;
}

/** The shape of the whole tree, whoever may see it. */
export const departmentLinks = (db: Db) => db.selectFrom('departments').select(['id', 'parentId']).execute();

/** As much of the tree as decides whether a department fits under a parent: all above that, and all below itself. */
export function linksAround(db: Db, { id, parentId }: Linked) {
  const above = sql<string>`(
    with recursive above (id, parent_id) as (
      select id, parent_id from departments where id = ${parentId}
      union select parent.id, parent.parent_id from departments parent join above on parent.id = above.parent_id
    )
    select id from above
  )`;
  const links = db.selectFrom('departments').select(['id', 'parentId']);
  return links
    .where('id', 'in', above)
    .union(links.where('id', 'in', departmentAndBelow(id)))
    .execute();
}

/** By id, the name of every department, with as much of its path as tells it from others of that name. */
export const departmentNames = async (db: Db) =>
  distinctNames(await db.selectFrom('departments').select(['id', 'parentId', 'name', 'code']).execute());

export async function insertDepartment(tx: Tx, id: string, form: DepartmentForm, createBy: string | null) {
  await departmentTable.insert(tx, id, form, { createBy });
  tx.stamp('department-options', [id]);
}

/** Deletes a department and those below it, but for their names and what places their history in a scope. */
export async function removeDepartments({ db, now, stamp }: Tx, id: string) {
  const gone = await db
    .deleteFrom('departments')
    .where('id', 'in', departmentAndBelow(id))
    .returning(['id', 'parentId', 'name', 'createBy'])
    .execute();
  stamp(
    'department-options',
    gone.map((department) => department.id),
  );
  for (const batch of batches(gone.map((kept) => ({ ...kept, deleteTime: now }))))
    await db.insertInto('formerDepartments').values(batch).execute();
}
