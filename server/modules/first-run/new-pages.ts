import { rootId } from '#contract/tree';
import type { Tx } from '../../db/transaction';
import { ownServers } from '../../own-modules';
import { formButtons, grantToAdministrators, insertPage, type MenuPage, named, onView } from '../menus/pages';

/** By resource, the pages of System that a database of an earlier release lacks. */
const laterPages: Record<string, MenuPage> = {
  'record-types': {
    ...named('记录类型', 'Record types'),
    ...onView('system/record-type/index'),
    routePath: 'record-type',
    icon: 'clipboard',
    buttons: { ...formButtons('sys:record-type'), 'sys:record-type:delete': named('归档', 'Archive') },
  },
  bin: {
    ...named('回收站', 'Bin'),
    ...onView('system/bin/index'),
    routePath: 'bin',
    icon: 'trash',
  },
  devices: {
    ...named('设备管理', 'Devices'),
    ...onView('system/device/index'),
    routePath: 'device',
    icon: 'tablet',
    buttons: {
      'sys:device:edit': named('共用和重命名', 'Share and rename'),
      'sys:device:delete': named('移除人员、退役和挂失', 'Remove people, retire, mark as lost'),
    },
  },
  'api-keys': {
    ...named('接口密钥', 'API keys'),
    ...onView('system/api-key/index'),
    routePath: 'api-key',
    icon: 'key',
    buttons: {
      'sys:api-key:add': named('创建和撤销自己的密钥', 'Make and revoke own keys'),
      'sys:api-key:delete': named('撤销他人的密钥', 'Revoke others’ keys'),
    },
  },
};

/** Adds a page and grants it to ADMIN, unless that was done before. From then on it is the administrators' to change. */
async function insertOnce(tx: Tx, resource: string, page: MenuPage, parentId: string, place: number) {
  const isFirst = await tx.db
    .insertInto('serverState')
    .values({ name: `menu of ${resource}`, value: '' })
    .onConflict((conflict) => conflict.doNothing())
    .returning('name')
    .executeTakeFirst();
  if (isFirst) await grantToAdministrators(tx, await insertPage(tx, page, parentId, place));
}

/** Adds the pages that the menu has never had: those of later releases, and of a team's own modules. */
export async function insertNewPages(tx: Tx) {
  const system = await tx.db
    .selectFrom('menus')
    .select('id')
    .where('routePath', '=', '/system')
    .executeTakeFirst();
  for (const [at, [resource, page]] of Object.entries(laterPages).entries()) {
    const placed = system ? page : { ...page, routePath: `/system/${page.routePath}` };
    await insertOnce(tx, resource, placed, system?.id ?? rootId, 10 + at);
  }
  for (const { resource, page } of ownServers) await insertOnce(tx, resource, page, rootId, 0);
}
