import type { InferResult } from 'kysely';
import type { Page } from '#contract/lists';
import { type User, userList, type UserQuery } from '#contract/users';
import { whereAll } from '../../db/paging';
import type { Db } from '../../db/schema';
import { mentions } from '../../db/text';
import type { Actor } from '../../identity/actor';
import { listTable } from '../../records/table';
import { holdersOf } from '../access/holders';
import { usersHiddenFrom, usersInReach, usersInScope } from '../access/scope';

/** A user's roles are rows of `userRoles`. */
export const userTable = listTable<Omit<User, 'roleIds'>, 'users'>(userList, {
  apart: ['roleIds'],
  selectMore: (users) => users.select('twoFactor'),
});

export const visibleUsers = (db: Db, actor: Actor) => userTable.all(db).where(usersInScope(actor));

export async function withRoleIds(
  db: Db,
  rows: InferResult<ReturnType<typeof visibleUsers>>,
): Promise<User[]> {
  const users = new Map<string, User>(
    rows.map((row) => [row.id, Object.assign(userTable.present(row), { roleIds: [] })]),
  );
  if (users.size === 0) return [];
  const held = await db
    .selectFrom('userRoles')
    .selectAll()
    .where('userId', 'in', [...users.keys()])
    .orderBy('userId')
    .orderBy('roleId')
    .execute();
  for (const { userId, roleId } of held) users.get(userId)?.roleIds.push(roleId);
  return [...users.values()];
}

/** The keywords are in a user's name or username, spell one of them in pinyin, or are in one of `otherColumns`. */
export const personMentions = (keywords: string | undefined, otherColumns: readonly string[] = []) =>
  mentions(['usernameFold', 'nicknameFold', ...otherColumns], keywords, ['nicknamePinyin', 'usernamePinyin']);

/** The users whom a list starts from, before `usersHiddenFrom` and the filters of their own table. */
export function usersToList(db: Db, actor: Actor, { roleIds = [] }: Pick<UserQuery, 'roleIds'>) {
  const rows = whereAll(userTable.all(db), usersInReach(actor));
  return roleIds.length > 0 ? rows.where('id', 'in', holdersOf(db, roleIds)) : rows;
}

export async function userPage(db: Db, actor: Actor, query: UserQuery): Promise<Page<User>> {
  const { list, total } = await userTable.page(usersToList(db, actor, query), query, usersHiddenFrom(actor));
  return { list: await withRoleIds(db, list), total };
}
