import { rootRole } from '#contract/permissions';
import type { Db } from '../../db/schema';
import type { Actor } from './actor';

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
    .where('perm', 'not in', ['', ...actor.perms])
    .execute();
  const beyond = new Set(givingMore.map(({ roleId }) => roleId));
  return roles.map((role) => ({
    ...role,
    withinRights: role.code !== rootRole && role.dataScope >= actor.dataScope && !beyond.has(role.id),
  }));
}
