import { type Menu, type MenuForm, menuForm } from '#contract/menus';
import { lineage, subtree } from '#contract/tree';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, merge, refuseUnseenChanges, sameForm } from '../../db/merge';
import type { WriteCall } from '../../http/route';
import { notFound, ruleBroken } from '../../refusal';
import { announceRights, refusePermsBeyond, refuseRolesBeyond } from '../access/grants';
import { menuIdsOf, storeMenuIds } from '../roles/store';
import { checkMenu, tidied } from './rules';
import { allMenus, insertMenu, rolesHolding, storeMenu } from './store';

export function getMenu(menus: readonly Menu[], id: string) {
  const menu = menus.find((candidate) => candidate.id === id);
  if (!menu) throw notFound({ en: 'This menu no longer exists', zh: '该菜单已不存在' });
  return menu;
}

/** A row's permission goes to every role that holds the row, so changing rows is changing those roles. */
async function refuseChangingRights(call: WriteCall, rows: readonly Menu[]) {
  refusePermsBeyond(call.actor, rows);
  await refuseRolesBeyond(
    call,
    await rolesHolding(
      call.db,
      rows.map(({ id }) => id),
    ),
  );
}

const menusView = 'system/menu/index';

/** Without that page, nobody could put a mistake right, not even ROOT. */
function refuseLosingMenusPage(before: readonly MenuForm[], after: readonly MenuForm[]) {
  const hasIt = (menus: readonly MenuForm[]) => menus.some(({ component }) => component === menusView);
  if (hasIt(before) && !hasIt(after)) {
    throw ruleBroken({ en: 'The page for managing menus must stay', zh: '必须保留菜单管理页面' });
  }
}

export async function createMenu(call: WriteCall, wantedId: string | null | undefined, sent: MenuForm) {
  const id = await claimId(call.db, 'menus', wantedId);
  const form = tidied(sent);
  refusePermsBeyond(call.actor, [form], 'perm');
  checkMenu(await allMenus(call.db), { ...form, id });
  await insertMenu(call, id, form);
  await announceRights(call);
  return { id };
}

/** Its holders keep a moved row: they get the directories now above it, but no page that they did not have. */
async function grantNewDirectories({ db }: WriteCall, menus: readonly Menu[], id: string, parentId: string) {
  const directories = lineage(menus, parentId).filter((above) => !getMenu(menus, above).component);
  for (const roleId of await rolesHolding(db, [id])) {
    await storeMenuIds(db, roleId, [...new Set([...(await menuIdsOf(db, roleId)), ...directories])]);
  }
}

export async function updateMenu(call: WriteCall, id: string, edit: Edit) {
  const menus = await allMenus(call.db);
  const stored = getMenu(menus, id);
  const form = tidied(merge(menuForm, stored, edit));
  if (sameForm(form, stored)) return null;

  refusePermsBeyond(call.actor, [stored]);
  if (form.perm !== stored.perm) {
    refusePermsBeyond(call.actor, [form], 'perm');
    await refuseChangingRights(call, [stored]);
  }
  checkMenu(menus, { ...form, id });
  refuseLosingMenusPage(
    menus,
    menus.map((menu) => (menu === stored ? form : menu)),
  );

  await storeMenu(call, id, form);
  if (form.parentId !== stored.parentId) await grantNewDirectories(call, menus, id, form.parentId);
  call.record('menus', id, { before: formOf(menuForm, stored), after: form });
  await announceRights(call);
  return null;
}

export async function deleteMenu(call: WriteCall, id: string, base: Fields | undefined) {
  const menus = await allMenus(call.db);
  const stored = menus.find((menu) => menu.id === id);
  if (!stored) return null;

  const ids = subtree(menus, id);
  const doomed = menus.filter((menu) => ids.has(menu.id));
  await refuseChangingRights(call, doomed);
  refuseLosingMenusPage(
    menus,
    menus.filter((menu) => !ids.has(menu.id)),
  );
  refuseUnseenChanges(menuForm, stored, base, [...ids].slice(1));

  await call.db
    .deleteFrom('menus')
    .where('id', 'in', [...ids])
    .execute();
  for (const gone of doomed) call.record('menus', gone.id, { before: formOf(menuForm, gone) });
  await announceRights(call);
  return null;
}
