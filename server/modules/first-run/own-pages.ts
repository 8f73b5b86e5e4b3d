import { rootId } from '#contract/tree';
import type { Tx } from '../../db/transaction';
import { teamServers } from '../../team-modules';
import { insertPage } from '../menus/pages';

/** Adds the page of each of a team's modules that has never had one, and grants it to ADMIN. */
export async function insertOwnPages(tx: Tx) {
  const { db } = tx;
  for (const { resource, page } of teamServers) {
    const isFirst = await db
      .insertInto('serverState')
      .values({ name: `menu of ${resource}`, value: '' })
      .onConflict((conflict) => conflict.doNothing())
      .returning('name')
      .executeTakeFirst();
    if (!isFirst) continue;

    const menuIds = await insertPage(tx, page, rootId, 0);
    const role = await db.selectFrom('roles').select('id').where('code', '=', 'ADMIN').executeTakeFirst();
    if (!role) continue;
    const grants = menuIds.map((menuId) => ({ roleId: role.id, menuId }));
    await db.insertInto('roleMenus').values(grants).execute();
  }
}
