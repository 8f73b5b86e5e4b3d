import { wordingOf } from '#contract/language';
import { type Menu, type MenuForm, menuForm, menuTypes } from '#contract/menus';
import { iconOf } from '#contract/records/definition';
import type { RecordType } from '#contract/records/record-type';
import { rootId } from '#contract/tree';
import { viewOfType } from '#contract/views';
import { formOf, sameForm, sameValue } from '../../db/merge';
import type { Tx } from '../../db/transaction';
import { formButtons, grantToAdministrators, insertRow, named } from '../menus/pages';
import { allMenus, storeMenu } from '../menus/store';

// A type's page and buttons are ordinary rows of the menu, which administrators may move, rename and grant.

/** By permission, the rows that a type should have, its page first. */
function rowsOf(type: RecordType): Map<string, Partial<MenuForm>> {
  const { key, definition, workflow, permission } = type;
  const { en, zh } = wordingOf(type.name);
  const page = {
    ...named(zh, en),
    ...viewOfType(key),
    routePath: `/records/${key}`,
    component: type.component,
    icon: iconOf(definition),
    visible: definition.archived ? 0 : 1,
  } as const;
  const steps = (workflow?.steps ?? []).map(({ id, label }) => {
    const words = wordingOf(label);
    return [permission(id), named(words.zh, words.en)] as const;
  });
  return new Map<string, Partial<MenuForm>>([
    [type.access, page],
    ...Object.entries(formButtons(`record:${key}`)),
    ...(workflow ? [[permission('assign'), named('指派', 'Assign')] as const] : []),
    ...steps,
    [permission('import'), named('导入', 'Import')],
    [permission('export'), named('导出', 'Export')],
  ]);
}

/** Changes in a row what the type has changed, unless an administrator has set it otherwise. */
async function follow(tx: Tx, menu: Menu, was: Partial<MenuForm>, now: Partial<MenuForm>) {
  const before = formOf(menuForm, menu);
  const followed = Object.entries(now).filter(([field]) =>
    sameValue(Reflect.get(before, field), Reflect.get(was, field)),
  );
  const after = { ...before, ...Object.fromEntries(followed) };
  if (sameForm(after, before)) return;
  await storeMenu(tx, menu.id, after);
  tx.record('menus', menu.id, { before, after });
}

/** Brings the menu up to a new version of a type. Returns the permissions that are new, which ADMIN now holds. */
export async function placeInMenu(tx: Tx, type: RecordType, former: RecordType | undefined) {
  const menus = await allMenus(tx.db);
  const [wanted, had] = [rowsOf(type), former ? rowsOf(former) : new Map<string, Partial<MenuForm>>()];
  const isPage = ({ perm, type: kind }: Menu) => perm === type.access && kind === menuTypes.page;
  let pageId = menus.find(isPage)?.id;

  const added = new Map<string, string>();
  for (const [place, [perm, row]] of [...wanted].entries()) {
    const standing = perm === type.access ? menus.find(isPage) : menus.find((menu) => menu.perm === perm);
    if (standing) {
      await follow(tx, standing, had.get(perm) ?? {}, row);
      continue;
    }
    const placed = pageId ? { type: menuTypes.button, parentId: pageId, perm } : { parentId: rootId };
    // Pages stand before those of the first run.
    const id = await insertRow(tx, { ...row, ...placed }, pageId ? place : -1);
    pageId ??= id;
    added.set(perm, id);
  }
  await grantToAdministrators(tx, [...added.values()]);

  for (const menu of menus) {
    if (menu.type !== menuTypes.button || !had.has(menu.perm) || wanted.has(menu.perm)) continue;
    await tx.db.deleteFrom('menus').where('id', '=', menu.id).execute();
    tx.record('menus', menu.id, { before: formOf(menuForm, menu) });
  }
  return [...added.keys()].filter((perm) => !had.has(perm));
}
