import { sql } from 'kysely';
import { rootRole } from '#contract/permissions';
import { type Role, roleList } from '#contract/roles';
import { batches } from '../../db/batches';
import type { Db } from '../../db/schema';
import type { Actor } from '../../identity/actor';
import { listTable } from '../../records/table';
import { usersInScope } from '../access/scope';

export const roleTable = listTable<Role, 'roles'>(roleList);

/** ROOT is seen only by its holders. */
export const visibleRoles = (db: Db, actor: Actor) =>
  roleTable.all(db).$if(!actor.isRoot, (roles) => roles.where('code', '!=', rootRole));

export const holderCounts = (db: Db, actor: Actor) =>
  db
    .selectFrom('userRoles')
    .innerJoin('users', 'users.id', 'userRoles.userId')
    .select(['roleId as id', sql<number>`count(*)`.as('count')])
    .where(usersInScope(actor))
    .groupBy('roleId')
    .execute();

export async function menuIdsOf(db: Db, roleId: string) {
  const rows = await db
    .selectFrom('roleMenus')
    .select('menuId')
    .where('roleId', '=', roleId)
    .orderBy('menuId')
    .execute();
  return rows.map(({ menuId }) => menuId);
}

export async function storeMenuIds(db: Db, roleId: string, menuIds: readonly string[]) {
  await db.deleteFrom('roleMenus').where('roleId', '=', roleId).execute();
  for (const batch of batches(menuIds.map((menuId) => ({ roleId, menuId })))) {
    await db.insertInto('roleMenus').values(batch).execute();
  }
}
