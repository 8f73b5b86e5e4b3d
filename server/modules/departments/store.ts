import type { Department, DepartmentForm, DepartmentQuery } from '#contract/departments';
import { distinctNames } from '#contract/distinct-names';
import { batches } from '../../db/batches';
import { pinyinOrNull, presentNamed } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { foldedOrNull, mentions } from '../../db/text';
import { createdAt } from '../../db/times';
import type { Tx } from '../../db/transaction';
import type { Actor } from '../../identity/actor';
import { departmentAndBelow, departmentsInScope, outsideScope } from '../access/scope';

export const visibleDepartments = (db: Db, actor: Actor) =>
  db
    .selectFrom('departments')
    .select(['id', 'parentId', 'name', 'namePinyin', 'code', 'sort', 'status', 'createTime', 'updateTime'])
    .where(departmentsInScope(actor));

export async function listDepartments(db: Db, actor: Actor, query: DepartmentQuery): Promise<Department[]> {
  let rows = visibleDepartments(db, actor).where(
    mentions(['nameFold', 'codeFold'], query.keywords, ['namePinyin']),
  );
  if (query.status !== undefined) rows = rows.where('status', '=', query.status);
  return (await rows.orderBy('sort').orderBy('id').execute()).map(presentNamed);
}

/** Nothing if there is no such department; a refusal, at `field` if given, if it is out of the actor's sight. */
export async function findDepartment(db: Db, actor: Actor, id: string, field?: string) {
  const department = await visibleDepartments(db, actor).where('id', '=', id).executeTakeFirst();
  if (
    !department &&
    (await db.selectFrom('departments').select('id').where('id', '=', id).executeTakeFirst())
  ) {
    throw outsideScope(field);
  }
  return department;
}

/** The shape of the whole tree, whoever may see it. */
export const departmentLinks = (db: Db) => db.selectFrom('departments').select(['id', 'parentId']).execute();

/** By id, the name of every department, with as much of its path as tells it from others of that name. */
export const departmentNames = async (db: Db) =>
  distinctNames(await db.selectFrom('departments').select(['id', 'parentId', 'name', 'code']).execute());

const columnsOf = (form: DepartmentForm) => ({
  ...form,
  nameFold: foldedOrNull(form.name),
  namePinyin: pinyinOrNull(form.name),
  codeFold: foldedOrNull(form.code),
});

export async function insertDepartment(tx: Tx, id: string, form: DepartmentForm, createBy: string | null) {
  await tx.db
    .insertInto('departments')
    .values({ id, createBy, ...columnsOf(form), ...createdAt(tx.now) })
    .execute();
  tx.record('departments', id, { after: form });
}

export async function storeDepartment({ db, now }: Tx, id: string, form: DepartmentForm) {
  await db
    .updateTable('departments')
    .set({ ...columnsOf(form), updateTime: now })
    .where('id', '=', id)
    .execute();
}

/** Deletes a department and those below it, but for what the log needs to place their history in a scope. */
export async function removeDepartments({ db, now }: Tx, id: string) {
  const gone = await db
    .deleteFrom('departments')
    .where('id', 'in', departmentAndBelow(id))
    .returning(['id', 'parentId', 'createBy'])
    .execute();
  for (const batch of batches(gone.map((kept) => ({ ...kept, deleteTime: now }))))
    await db.insertInto('formerDepartments').values(batch).execute();
}
