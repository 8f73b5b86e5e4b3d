import { type User, type UserForm, userForm } from '#contract/users';
import { formOf } from '../../db/merge';
import type { Db } from '../../db/schema';
import type { WriteCall } from '../../http/route';
import { authorize } from '../../identity/actor';
import { keepInBin } from '../../records/bin';
import { userTable } from './lists';
import { refuseStrongerUser } from './rules';
import { insertUsers } from './store';

/** What a user has besides their form. The second factor goes with the password, which alone would be weaker. */
async function accountOf(db: Db, id: string) {
  const columns = await db
    .selectFrom('users')
    .select(['passwordHash', 'mustChangePassword', 'passwordState', 'twoFactor'])
    .select(['hasSignedIn', 'lastSignInTime', 'createBy', 'createTime'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return {
    columns,
    authenticators: await db.selectFrom('authenticators').selectAll().where('userId', '=', id).execute(),
    recoveryCodes: await db.selectFrom('recoveryCodes').selectAll().where('userId', '=', id).execute(),
  };
}

type BinnedUser = Awaited<ReturnType<typeof accountOf>> & { form: UserForm };

export async function binnedUsers(db: Db) {
  const rows = await db.selectFrom('bin').select(['id', 'content']).where('resource', '=', 'users').execute();
  return rows.map(({ id, content }) => ({ id, user: JSON.parse(content) as BinnedUser }));
}

/** Changes what a restore of that user will bring back. */
export const updateBinnedUser = (db: Db, id: string, user: BinnedUser) =>
  db
    .updateTable('bin')
    .set({ content: JSON.stringify(user) })
    .where((row) => row.and({ resource: 'users', id }))
    .execute();

/** Call before deleting a user. Their avatar stays held for as long as the bin has them. */
export async function binUser(call: WriteCall, user: User) {
  const { id, nickname, username, deptId } = user;
  const content: BinnedUser = { form: formOf(userForm, user), ...(await accountOf(call.db, id)) };
  const owned = { createBy: content.columns.createBy, assigneeId: null, deptId };
  await keepInBin(
    call,
    { resource: 'users', id, name: nickname, code: username, ...owned },
    content,
    'person',
  );
}

/** Brings a user back without any role or department that has gone. They get no notice from before. */
export async function restoreUser(call: WriteCall, id: string, content: string) {
  const { db, actor } = call;
  // It gives someone a way in, as adding a user does.
  authorize(actor, 'sys:user:add');
  const { form: before, columns, authenticators, recoveryCodes } = JSON.parse(content) as BinnedUser;
  const roles = await db.selectFrom('roles').select('id').execute();
  const department = await db
    .selectFrom('departments')
    .select('id')
    .where('id', '=', before.deptId)
    .executeTakeFirst();
  const roleIds = before.roleIds.filter((roleId) => roles.some((role) => role.id === roleId));
  const form = { ...before, roleIds, deptId: department?.id ?? null };
  await refuseStrongerUser(call, { id, ...form });
  await userTable.refuseTaken(call, id, form);

  await insertUsers(call, [{ id, form }], columns.createBy);
  await db.updateTable('users').set(columns).where('id', '=', id).execute();
  for (const row of authenticators) await db.insertInto('authenticators').values(row).execute();
  for (const row of recoveryCodes) await db.insertInto('recoveryCodes').values(row).execute();
  await db.deleteFrom('formerUsers').where('id', '=', id).execute();
}
