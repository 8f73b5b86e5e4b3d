import { type User, type UserForm, userList } from '#contract/users';
import { batches } from '../../db/batches';
import { sameValue } from '../../db/merge';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { stampRecordsNaming } from '../../record-types/lasting-names';
import { columnsOf } from '../../records/columns';
import { holdersOf } from '../access/holders';
import { rootHolders } from '../access/scope';
import { freePlaces } from '../recipients/blocks';
import { userTable } from './lists';

const byId = (rows: { id: string; name: string }[]) => new Map(rows.map(({ id, name }) => [id, name]));

/** The names of the roles and departments that these forms refer to. */
async function namesFor(db: Db, forms: readonly UserForm[]) {
  const deptIds = forms.map((form) => form.deptId ?? '');
  const departments = db.selectFrom('departments').select(['id', 'name']).where('id', 'in', deptIds);
  return {
    roles: byId(await db.selectFrom('roles').select(['id', 'name']).execute()),
    departments: byId(await departments.execute()),
  };
}

const copiedNames = (form: UserForm, names: Awaited<ReturnType<typeof namesFor>>) => ({
  deptName: names.departments.get(form.deptId ?? '') ?? null,
  roleNames: form.roleIds.map((id) => names.roles.get(id)).join(','),
});

interface Entry {
  id: string;
  form: UserForm;
}

async function insertRoles(db: Db, users: readonly Entry[]) {
  const held = users.flatMap(({ id, form }) => form.roleIds.map((roleId) => ({ userId: id, roleId })));
  for (const batch of batches(held)) await db.insertInto('userRoles').values(batch).execute();
}

export async function insertUsers(tx: Tx, users: readonly Entry[], createBy: string | null) {
  const nextPlace = await freePlaces(tx.db);
  for (const batch of batches(users)) {
    const names = await namesFor(
      tx.db,
      batch.map((user) => user.form),
    );
    const rows = batch.map(({ id, form }) => ({
      id,
      values: { ...form, ...copiedNames(form, names) },
      more: { createBy, ...nextPlace() },
    }));
    await userTable.insertRows(tx, rows);
    await insertRoles(tx.db, batch);
  }
  for (const { id, form } of users) tx.record('users', id, { after: form });
  tx.stamp(
    'people',
    users.map(({ id }) => id),
  );
}

/** Whether the form gives the user another department or other roles. */
export const isMoved = (stored: User, form: UserForm) =>
  form.deptId !== stored.deptId || !sameValue(form.roleIds, stored.roleIds);

/** Whether the form changes what the list `people` shows of the user, or to whom. */
const changesPerson = (stored: User, form: UserForm) =>
  form.nickname !== stored.nickname || form.status !== stored.status || isMoved(stored, form);

export async function storeUser(tx: Tx, stored: User, form: UserForm) {
  const { db, stamp } = tx;
  const { id } = stored;
  if (changesPerson(stored, form)) stamp('people', [id]);
  if (form.nickname !== stored.nickname) await stampRecordsNaming(tx, 'users', id);
  const copies = isMoved(stored, form) ? copiedNames(form, await namesFor(db, [form])) : undefined;
  await userTable.update(tx, id, { ...form, ...copies });
  if (!copies) return;
  await db.deleteFrom('userRoles').where('userId', '=', id).execute();
  await insertRoles(db, [{ id, form }]);
}

/** Deletes a user, but for what the log needs to go on showing their history to the same readers. */
export async function removeUser({ db, now, stamp }: Tx, id: string) {
  stamp('people', [id]);
  const wasRoot = await db
    .selectFrom('users')
    .select('id')
    .where('id', '=', id)
    .where('id', 'in', rootHolders)
    .executeTakeFirst();
  const kept = await db
    .deleteFrom('users')
    .where('id', '=', id)
    .returning(['id', 'username', 'usernameFold', 'nickname', 'nicknameFold', 'nicknamePinyin'])
    .returning(['deptId', 'createBy'])
    .executeTakeFirstOrThrow();
  await db
    .insertInto('formerUsers')
    .values({ ...kept, wasRoot: wasRoot ? 1 : 0, deleteTime: now })
    .execute();
}

/** Writes a role's new name on its holders' rows, and makes devices fetch them again. Holders of the same roles share one update. */
export async function copyRoleNames(tx: Tx, roleId: string) {
  const held = await tx.db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .select(['userId', 'name'])
    .where('userId', 'in', holdersOf(tx.db, [roleId]))
    .orderBy('roleId')
    .execute();
  const namesOfUser = new Map<string, string[]>();
  for (const { userId, name } of held) namesOfUser.set(userId, [...(namesOfUser.get(userId) ?? []), name]);

  const usersWith = new Map<string, string[]>();
  for (const [userId, names] of namesOfUser) {
    const ids = usersWith.get(names.join(',')) ?? [];
    ids.push(userId);
    usersWith.set(names.join(','), ids);
  }
  for (const [roleNames, ids] of usersWith) {
    const renamed = tx.db.updateTable('users').set(columnsOf(userList.allFields, { roleNames }));
    for (const batch of batches(ids)) await renamed.where('id', 'in', batch).execute();
    tx.stamp('users', ids);
  }
}

/** It is no edit of the user, so their `updateTime` stays. */
export async function setPassword(
  { db, stamp }: Tx,
  id: string,
  passwordHash: string,
  { mustChange }: { mustChange: boolean },
) {
  const passwordState = mustChange ? 'temporary' : 'own';
  await db
    .updateTable('users')
    .set({ passwordHash, passwordState, mustChangePassword: mustChange ? 1 : 0 })
    .where('id', '=', id)
    .execute();
  stamp('users', [id]);
}
