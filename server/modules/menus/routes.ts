import { type Menu, menuApi, type MenuOption, menuTypes } from '#contract/menus';
import { readingAs } from '#contract/text/pinyin';
import { keywordFilter } from '#contract/text/search';
import { nest, type Nested } from '#contract/tree';
import { formOf } from '../../db/merge';
import { merging, read, write } from '../../http/route';
import { changesSince } from '../sync/changes-since';
import { routesOf } from './route-records';
import { createMenu, deleteMenu, getMenu, updateMenu } from './service';
import { allMenus, holdingsOfRoles, menuRows, presentMenu } from './store';
import { missingPerm, type OwnPages } from './views';

const optionOf = ({ children, ...menu }: Nested<Menu>, ownPages: OwnPages): MenuOption => ({
  value: menu.id,
  label: menu.name,
  labelEn: menu.nameEn,
  pinyin: readingAs('label', menu, 'name'),
  type: menu.type,
  perm: menu.perm,
  alsoNeeds: missingPerm(menu, ownPages),
  children: children.length > 0 ? children.map((child) => optionOf(child, ownPages)) : undefined,
});

export const menuRoutes = (ownPages: OwnPages) => [
  read(menuApi.routes, async ({ db, actor }) => routesOf(db, actor, await allMenus(db), ownPages)),

  read(menuApi.tree, async ({ db, query }) => {
    const matches = keywordFilter<Menu>(query.keywords, ({ name, nameEn, perm }) => [name, nameEn, perm]);
    return nest((await allMenus(db)).filter(matches));
  }),

  read(menuApi.sync, ({ db, query }) =>
    changesSince(db, query, {
      resource: 'menus',
      visible: menuRows(db),
      present: (rows) => rows.map(presentMenu),
    }),
  ),

  read(menuApi.options, async ({ db, query }) => {
    const isOffered = ({ type }: Menu) =>
      !query.onlyParent || type === menuTypes.page || type === menuTypes.directory;
    return nest((await allMenus(db)).filter(isOffered)).map((menu) => optionOf(menu, ownPages));
  }),

  read(menuApi.holders, ({ db }) => holdingsOfRoles(db)),

  read(menuApi.form, async ({ db, params }) =>
    formOf(menuApi.form.result, getMenu(await allMenus(db), params.id)),
  ),

  write(menuApi.create, ({ body: { id, ...form }, ...call }) => createMenu(call, id, form, ownPages)),
  write(merging(menuApi.update), (call) => updateMenu(call, call.params.id, call.body, ownPages)),
  write(menuApi.setVisible, (call) => updateMenu(call, call.params.id, call.query, ownPages)),
  write(menuApi.remove, (call) => deleteMenu(call, call.params.id, call.body.base)),
];
