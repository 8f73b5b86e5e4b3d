import { needsGrantingAnew } from '#contract/menu-grants';
import { type Menu, type MenuForm, menuForm } from '#contract/menus';
import { holds } from '#contract/permissions';
import { subtree } from '#contract/tree';
import { menusComponent } from '#contract/views';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, merge, refuseUnseenChanges, sameForm } from '../../db/merge';
import type { WriteCall } from '../../http/route';
import { notFound, ruleBroken } from '../../refusal';
import { announceRights, refusePermsBeyond, refuseRolesBeyond } from '../access/grants';
import { checkMenu, tidied } from './rules';
import { allMenus, insertMenu, rolesHolding, storeMenu, takeFromRoles } from './store';
import { missingPerm, type OwnPages } from './views';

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

function refuseLosingMenusPage(before: readonly MenuForm[], after: readonly MenuForm[]) {
  const hasIt = (menus: readonly MenuForm[]) => menus.some(({ component }) => component === menusComponent);
  if (hasIt(before) && !hasIt(after)) {
    throw ruleBroken({ en: 'The page for managing menus must stay', zh: '必须保留菜单管理页面' });
  }
}

/**
 * A page that names no permission gets its view's, without which it lists nothing for its holders. If the editor
 * may not give that one, the page goes without, and the Menus page marks it.
 */
function withViewPerm({ actor }: WriteCall, form: MenuForm, ownPages: OwnPages): MenuForm {
  const needed = missingPerm(form, ownPages);
  return form.perm || !needed || !holds(actor, needed) ? form : { ...form, perm: needed };
}

export async function createMenu(
  call: WriteCall,
  wantedId: string | null | undefined,
  sent: MenuForm,
  ownPages: OwnPages,
) {
  const id = await claimId(call.db, 'menus', wantedId);
  const form = withViewPerm(call, tidied(sent), ownPages);
  refusePermsBeyond(call.actor, [form], 'perm');
  checkMenu(await allMenus(call.db), { ...form, id });
  await insertMenu(call, id, form);
  await announceRights(call);
  return { id };
}

/** As for a new page, unless the roles that hold this one would gain a permission that nobody has named. */
async function withPermSettled(call: WriteCall, stored: Menu, form: MenuForm, ownPages: OwnPages) {
  if (form.perm === stored.perm && form.component === stored.component) return form;
  const filled = withViewPerm(call, form, ownPages);
  const isGain = filled.perm !== form.perm && filled.perm !== stored.perm && form.type === stored.type;
  return isGain && (await rolesHolding(call.db, [stored.id])).length > 0 ? form : filled;
}

export async function updateMenu(call: WriteCall, id: string, edit: Edit, ownPages: OwnPages) {
  const menus = await allMenus(call.db);
  const stored = getMenu(menus, id);
  const form = await withPermSettled(call, stored, tidied(merge(menuForm, stored, edit), stored), ownPages);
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
  if (needsGrantingAnew(stored, form)) await takeFromRoles(call.db, id);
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
