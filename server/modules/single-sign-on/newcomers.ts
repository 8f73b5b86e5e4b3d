import { v7 as uuid } from 'uuid';
import { rootRole } from '#contract/permissions';
import { userForm } from '#contract/users';
import type { Db } from '../../db/schema';
import { sameText } from '../../db/text';
import type { Tx } from '../../db/transaction';
import { binnedUsers } from '../users/bin';
import { userNamed } from '../users/by-username';
import { insertUsers } from '../users/store';
import { isSameAddress } from './identities';
import type { Person } from './person';
import { refused } from './refusals';
import type { Newcomers } from './settings';

export const accountDeleted = () =>
  refused('Your account has been deleted. Ask an administrator', '你的账号已被删除，请联系管理员');

const isInBin = async (db: Db, email: string) =>
  (await binnedUsers(db)).some(({ user }) => isSameAddress(user.form.email, email));

async function roleIdsFor(db: Db, codes: readonly string[]) {
  const ids: string[] = [];
  for (const code of codes) {
    const roles = await db
      .selectFrom('roles')
      .select('id')
      .where(sameText('codeFold', code))
      .where('code', '!=', rootRole)
      .where('status', '=', 1)
      .execute();
    ids.push(...roles.map(({ id }) => id));
  }
  return ids;
}

async function departmentIdFor(db: Db, code: string) {
  const department = await db
    .selectFrom('departments')
    .select('id')
    .where(sameText('codeFold', code))
    .executeTakeFirst();
  if (department) return department.id;
  throw refused(
    `The department for new people, ${code}, does not exist. Ask an administrator`,
    `新用户所属的部门 ${code} 不存在，请联系管理员`,
  );
}

/** The first of these texts that the field takes, cut to leave room for a number. */
const firstValid = (field: 'username' | 'nickname', texts: readonly string[]) =>
  texts.map((text) => userForm.shape[field].safeParse(text.slice(0, 60)).data).find(Boolean) ?? 'user';

async function freeUsername(db: Db, { username, email }: Person) {
  const wanted = firstValid(
    'username',
    [username, email].map((text) => text.replace(/@.*/s, '')),
  );
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? wanted : `${wanted}${number}`;
    if (!(await userNamed(db, candidate))) return candidate;
  }
}

/** Adds a user without a password. Returns their id. */
export async function addNewcomer(tx: Tx, { defaultRole, department }: Newcomers, person: Person) {
  const { db } = tx;
  // Or deleting someone would only give them a new account.
  if (await isInBin(db, person.email)) throw accountDeleted();

  const claimed = await roleIdsFor(db, person.roleCodes);
  const roleIds = claimed.length === 0 && defaultRole ? await roleIdsFor(db, [defaultRole]) : claimed;
  if (roleIds.length === 0) {
    throw refused(
      `${person.email} has no account here, and is given no role. Ask an administrator`,
      `${person.email} 在此没有账号，也未获得任何角色，请联系管理员`,
    );
  }
  const username = await freeUsername(db, person);
  const form = userForm.parse({
    username,
    nickname: firstValid('nickname', [person.name, username]),
    email: userForm.shape.email.safeParse(person.email).data,
    deptId: department ? await departmentIdFor(db, department) : null,
    roleIds,
  });
  const id = uuid();
  // Or the log would word this as the request that it is part of, a sign-in by nobody.
  const record: Tx['record'] = (resource, recordId, forms) => {
    const user = { id, username, nickname: form.nickname };
    tx.audit({ resource, recordId, ...forms, action: 'add newcomer', user });
    tx.stamp(resource, [recordId]);
  };
  await insertUsers({ ...tx, record }, [{ id, form }], null);
  return id;
}
