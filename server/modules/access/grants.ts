import { sql, type SqlBool } from 'kysely';
import { type Permission, rootRole } from '#contract/permissions';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { forbidden } from '../../refusal';
import type { Actor } from './actor';
import { rootHolders, usersInScope } from './scope';

/** It gives no power over anything, so a manager who lacks it can still manage the staff who have it. */
const harmless: Permission = 'sys:chat:join';

/** Every role, and whether the actor holds all that it gives: each permission, and as wide a scope. */
export async function rolesAsSeenBy(db: Db, actor: Actor) {
  const roles = await db
    .selectFrom('roles')
    .select(['id', 'name', 'code', 'dataScope', 'status'])
    .orderBy('sort')
    .orderBy('id')
    .execute();
  if (actor.isRoot) return roles.map((role) => ({ ...role, withinRights: true }));

  const givingMore = await db
    .selectFrom('roleMenus')
    .innerJoin('menus', 'menus.id', 'roleMenus.menuId')
    .select('roleId')
    .distinct()
    .where('perm', 'not in', ['', harmless, ...actor.perms])
    .execute();
  const beyond = new Set(givingMore.map(({ roleId }) => roleId));
  return roles.map((role) => ({
    ...role,
    withinRights: role.code !== rootRole && role.dataScope >= actor.dataScope && !beyond.has(role.id),
  }));
}

/**
 * Changing a role changes its holders. So the role must be within the actor's rights, and each holder
 * someone whom the actor could edit. Holders of ROOT gain and lose nothing by it.
 */
export async function refuseRolesBeyond({ db, actor }: { db: Db; actor: Actor }, roleIds: readonly string[]) {
  if (actor.isRoot) return;
  const roles = await rolesAsSeenBy(db, actor);
  const stronger = roles.filter((role) => !role.withinRights).map((role) => role.id);
  const holdersOf = (ids: readonly string[]) =>
    db.selectFrom('userRoles').select('userId').where('roleId', 'in', ids);

  for (const { id, name, withinRights } of roles.filter((role) => roleIds.includes(role.id))) {
    if (!withinRights) {
      throw forbidden({
        en: `The role ${name} has rights that you do not`,
        zh: `角色“${name}”拥有你不具备的权限`,
      });
    }
    const outOfReach = await db
      .selectFrom('users')
      .select('id')
      .where('id', 'in', holdersOf([id]))
      .where('id', 'not in', rootHolders)
      .where('id', '!=', actor.id)
      .where((user) =>
        user.or([
          user.not(sql<SqlBool>`coalesce(${usersInScope(actor)}, false)`),
          user('id', 'in', holdersOf(stronger)),
        ]),
      )
      .executeTakeFirst();
    if (outOfReach) {
      throw forbidden({
        en: `The role ${name} is held by someone outside your data scope, or with more rights than you`,
        zh: `角色“${name}”的持有者中有人超出你的数据权限，或权限高于你`,
      });
    }
  }
}

export function refusePermsBeyond(actor: Actor, menus: readonly { perm: string }[], field?: string) {
  const lacking = menus.find(({ perm }) => perm && !actor.isRoot && !actor.perms.includes(perm));
  if (!lacking) return;
  throw forbidden(
    { en: `You do not hold the permission ${lacking.perm}`, zh: `你不具备权限 ${lacking.perm}` },
    field,
  );
}

/** The menus that the actor's enabled roles hold, in order of id. */
export async function menuIdsHeldBy(db: Db, actor: Actor) {
  const held = await db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .innerJoin('roleMenus', 'roleMenus.roleId', 'roles.id')
    .select('menuId')
    .distinct()
    .where('userId', '=', actor.id)
    .where('status', '=', 1)
    .execute();
  return held.map(({ menuId }) => menuId).toSorted();
}

/** Which of these users hold a permission now. */
export async function holdersAmong(db: Db, perm: Permission, userIds: readonly string[]) {
  if (userIds.length === 0) return [];
  const giving = db
    .selectFrom('roleMenus')
    .innerJoin('menus', 'menus.id', 'roleMenus.menuId')
    .select('roleId')
    .where('perm', '=', perm);
  const holders = await db
    .selectFrom('userRoles')
    .innerJoin('roles', 'roles.id', 'userRoles.roleId')
    .select('userId')
    .distinct()
    .where('userId', 'in', userIds)
    .where('status', '=', 1)
    .where((role) => role('code', '=', rootRole).or('roleId', 'in', giving))
    .execute();
  return holders.map(({ userId }) => userId);
}

/** Has the open consoles of a role's holders, or with no role of everyone, load their rights and menus again. */
export async function announceRights({ db, publish }: Tx, roleId?: string) {
  const signedIn = await db
    .selectFrom('sessions')
    .select('userId')
    .distinct()
    .$if(roleId !== undefined, (sessions) =>
      sessions.where(
        'userId',
        'in',
        db
          .selectFrom('userRoles')
          .select('userId')
          .where('roleId', '=', roleId ?? ''),
      ),
    )
    .execute();
  for (const { userId } of signedIn) publish({ type: 'rights', userId });
}
