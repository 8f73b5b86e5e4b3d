import { v7 as uuid } from 'uuid';
import { type MenuForm, menuForm, menuTypes } from '#contract/menus';
import type { Permission } from '#contract/permissions';
import { type BuiltInComponent, builtInViews } from '#contract/views';
import type { Tx } from '../../db/transaction';
import { insertMenu } from './store';

type Named = Pick<MenuForm, 'name' | 'nameEn'>;

export const named = (name: string, nameEn: string): Named => ({ name, nameEn });

/** The buttons for the permissions of `formEndpoints`. */
export const formButtons = (prefix: string) => ({
  [`${prefix}:add`]: named('新增', 'Add'),
  [`${prefix}:edit`]: named('编辑', 'Edit'),
  [`${prefix}:delete`]: named('删除', 'Delete'),
});

/** A page that the server puts in the menu by itself. */
export interface MenuPage extends Named {
  routeName: string;
  routePath: string;
  /** If not `system/{routePath}/index`. */
  component?: string;
  icon?: string;
  visible?: 0;
  /** Holding the page is what lets a role list it. */
  perm: Permission;
  buttons?: Partial<Record<Permission, Named>>;
}

/** What a page on a built-in view takes from it. */
export const onView = (component: BuiltInComponent) => ({ component, ...builtInViews[component] });

export const componentOf = ({ component, routePath }: MenuPage) => component ?? `system/${routePath}/index`;

export async function insertRow(tx: Tx, fields: Partial<MenuForm>, place: number) {
  const id = uuid();
  await insertMenu(tx, id, menuForm.parse({ ...fields, sort: place + 1 }));
  return id;
}

/** Returns the page's id, and then those of its buttons. */
export async function insertPage(
  tx: Tx,
  { buttons = {}, ...page }: MenuPage,
  parentId: string,
  place: number,
) {
  const id = await insertRow(tx, { ...page, component: componentOf(page), parentId }, place);
  const ids: [string, ...string[]] = [id];
  for (const [at, [perm, names]] of Object.entries(buttons).entries())
    ids.push(await insertRow(tx, { ...names, perm, type: menuTypes.button, parentId: id }, at));
  return ids;
}

/** Gives new rows to the role ADMIN, if there still is one. */
export async function grantToAdministrators({ db }: Tx, menuIds: readonly string[]) {
  const role = await db.selectFrom('roles').select('id').where('code', '=', 'ADMIN').executeTakeFirst();
  if (!role || menuIds.length === 0) return;
  await db
    .insertInto('roleMenus')
    .values(menuIds.map((menuId) => ({ roleId: role.id, menuId })))
    .execute();
}
