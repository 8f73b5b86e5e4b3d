import type { InferResult } from 'kysely';
import type { Page } from '#contract/lists';
import type { User, UserQuery } from '#contract/users';
import { meeting, type Order, selectPage } from '../../db/paging';
import { byPinyin, presentNamed } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { mentions } from '../../db/text';
import { withinDays } from '../../db/times';
import type { Actor } from '../../identity/actor';
import { holdersOf } from '../access/holders';
import { departmentAndBelow, usersHiddenFrom, usersInReach, usersInScope } from '../access/scope';

const allUsers = (db: Db) =>
  db
    .selectFrom('users')
    .select(['id', 'username', 'nickname', 'gender', 'mobile', 'email', 'avatar', 'status'])
    .select(['deptId', 'deptName', 'roleNames', 'twoFactor', 'createTime', 'updateTime'])
    .select(['nicknamePinyin', 'usernamePinyin', 'deptNamePinyin', 'roleNamesPinyin']);

export const visibleUsers = (db: Db, actor: Actor) => allUsers(db).where(usersInScope(actor));

export async function withRoleIds(
  db: Db,
  rows: InferResult<ReturnType<typeof visibleUsers>>,
): Promise<User[]> {
  const users = new Map<string, User>(
    rows.map((row) => [row.id, Object.assign(presentNamed(row), { roleIds: [] })]),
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

function filteredUsers(db: Db, actor: Actor, query: UserQuery) {
  let rows = meeting(
    allUsers(db),
    usersInReach(actor),
    personMentions(query.keywords, ['mobileFold']),
    withinDays('createTime', query.createTime, query.tz),
  );
  if (query.status !== undefined) rows = rows.where('status', '=', query.status);
  if (query.deptId) rows = rows.where('deptId', 'in', departmentAndBelow(query.deptId));
  if (query.roleIds?.length) {
    rows = rows.where('id', 'in', holdersOf(db, query.roleIds));
  }
  return rows;
}

const userOrder: Order<NonNullable<UserQuery['field']>> = {
  unsorted: ['updateTime', 'DESC'],
  emptyLast: {
    username: byPinyin('username'),
    nickname: byPinyin('nickname'),
    gender: 'gender',
    deptName: byPinyin('deptName'),
    roleNames: byPinyin('roleNames'),
    mobile: 'mobileFold',
    email: 'emailFold',
  },
  thenBy: { deptName: 'deptId' },
};

export async function userPage(db: Db, actor: Actor, query: UserQuery): Promise<Page<User>> {
  const { list, total } = await selectPage(
    filteredUsers(db, actor, query),
    query,
    userOrder,
    usersHiddenFrom(actor),
  );
  return { list: await withRoleIds(db, list), total };
}

export const userIdPage = (db: Db, actor: Actor, query: UserQuery) =>
  selectPage(
    filteredUsers(db, actor, query).clearSelect().select('id'),
    query,
    userOrder,
    usersHiddenFrom(actor),
  );
