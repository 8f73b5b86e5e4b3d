import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import {
  flag,
  id,
  idParams,
  instant,
  nothing,
  oneOf,
  optional,
  requiredText,
  sortOrder,
  text,
} from './fields';
import { limits } from './limits';
import { keywords } from './lists';
import { problem } from './problem';
import { syncEndpoint } from './sync';
import { readings } from './text/pinyin';
import type { Nested } from './tree';
import { created, creating, deleting, updating } from './writes';

const routeRecord = z.object({
  path: z.string(),
  name: z.optional(z.string()),
  /** The name of a view, or `Layout` for a top-level directory. A nested directory may have none. */
  component: z.optional(z.string()),
  redirect: z.optional(z.string()),
  meta: z.optional(
    z.object({
      title: z.optional(z.string()),
      titleEn: z.optional(z.string()),
      pinyin: readings,
      icon: z.nullish(z.string()),
      hidden: z.optional(z.boolean()),
      affix: z.optional(z.boolean()),
      keepAlive: z.nullish(z.boolean()),
      alwaysShow: z.optional(z.boolean()),
      /** Another page shows the same view, and the console's own links lead to that one. */
      secondary: z.optional(z.boolean()),
      /** The query of the menu's link. */
      params: z.nullish(z.record(z.string(), z.string())),
    }),
  ),
  get children() {
    return z.optional(z.array(routeRecord));
  },
});
export type RouteRecord = z.output<typeof routeRecord>;

export const menuTypes = { page: 1, directory: 2, link: 3, button: 4 } as const;
export type MenuType = (typeof menuTypes)[keyof typeof menuTypes];

export const isExternal = (path: string) => /^(https?|mailto|tel):/i.test(path);

const linkParams = z.pipe(
  z.pipe(
    z.nullish(z.array(z.unknown())),
    z.transform((pairs) => pairs ?? []),
  ),
  z.array(z.object({ key: requiredText(50), value: text(200) })).check(
    z.maxLength(20),
    z.refine((pairs) => new Set(pairs.map(({ key }) => key)).size === pairs.length, problem('repeatedKey')),
  ),
);

/** Each field by itself. What they must be together is in menu-rules.ts. */
export const menuForm = z.object({
  parentId: id,
  type: z._default(oneOf(Object.values(menuTypes)), menuTypes.page),
  name: requiredText(64),
  nameEn: optional(text(64)),
  routeName: optional(text(128)),
  /** Relative to the parent's, or for an external link its address. */
  routePath: optional(text(limits.linkAddress)),
  component: optional(text(128)),
  /** What holding this row permits. A new page that names none gets its view's, if its author holds that. */
  perm: optional(text(128).check(z.regex(/^\S*$/, problem('noSpaces')))),
  icon: optional(text(64)),
  redirect: optional(text(limits.menuPath)),
  params: linkParams,
  sort: sortOrder,
  visible: z._default(flag, 1),
  keepAlive: z._default(flag, 1),
  alwaysShow: z._default(flag, 0),
});
export type MenuForm = z.output<typeof menuForm>;

const menu = z.extend(menuForm, {
  id: z.string(),
  pinyin: readings,
  createTime: instant,
  updateTime: instant,
});
export type Menu = z.output<typeof menu>;

const menuNode: z.ZodMiniType<Nested<Menu>> = z.extend(menu, { children: z.array(z.lazy(() => menuNode)) });

/** Other servers of this API send only value, label and children. */
const menuOption = z.object({
  value: z.string(),
  label: z.string(),
  labelEn: z.optional(z.string()),
  pinyin: readings,
  type: z.optional(z.number()),
  perm: z.optional(z.string()),
  /** The permission that a page's view needs, if the page does not give it. */
  alsoNeeds: z.optional(z.string()),
  get children() {
    return z.optional(z.array(menuOption));
  },
});
export type MenuOption = z.output<typeof menuOption>;

export const menuApi = {
  routes: { method: 'GET', path: '/menus/routes', access: 'signed-in', result: z.array(routeRecord) },
  /** Siblings go by `sort`, then id. `keywords` searches both names and the permission. */
  tree: {
    method: 'GET',
    path: '/menus',
    access: 'sys:menu:query',
    query: z.object({ keywords }),
    result: z.array(menuNode),
  },
  sync: syncEndpoint('menus', 'sys:menu:query', menu),
  /** With `onlyParent`, the pages and directories. */
  options: {
    method: 'GET',
    path: '/menus/options',
    access: ['sys:menu:query', 'sys:role:assign'],
    query: z.object({ onlyParent: z.optional(z.stringbool()) }),
    result: z.array(menuOption),
  },
  /** The rows that each role holds, so that a delete can say who would lose them. */
  holders: {
    method: 'GET',
    path: '/menus/holders',
    access: 'sys:menu:delete',
    feature: 'role-details',
    result: z.array(z.object({ name: z.string(), menuIds: z.array(z.string()) })),
  },
  form: {
    method: 'GET',
    path: '/menus/:id/form',
    access: 'sys:menu:edit',
    params: idParams,
    result: z.extend(menuForm, { id: z.string() }),
  },
  create: {
    method: 'POST',
    path: '/menus',
    access: 'sys:menu:add',
    body: creating(menuForm),
    result: created,
  },
  update: {
    method: 'PUT',
    path: '/menus/:id',
    access: 'sys:menu:edit',
    params: idParams,
    body: updating(menuForm),
    result: nothing,
  },
  setVisible: {
    method: 'PATCH',
    path: '/menus/:id',
    access: 'sys:menu:edit',
    params: idParams,
    query: z.object({ visible: flag }),
    result: nothing,
  },
  /** Descendants go too. */
  remove: {
    method: 'DELETE',
    path: '/menus/:id',
    access: 'sys:menu:delete',
    params: idParams,
    body: deleting,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
