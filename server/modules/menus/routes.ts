import type { Selectable } from 'kysely';
import * as z from 'zod/mini';
import { menuApi, type RouteRecord } from '#contract/menus';
import { nest, type Nested, rootId } from '#contract/tree';
import { menuTypes, type Tables } from '../../db/schema';
import { read } from '../../http/route';

const linkParams = z.record(z.string(), z.string());

function routeOf(menu: Nested<Selectable<Tables['menus']>>): RouteRecord {
  // A client that nests its views would draw a second shell for a second Layout.
  const isShell = menu.type === menuTypes.directory && menu.parentId === rootId;
  return {
    path: menu.routePath,
    name: menu.routeName || menu.routePath,
    component: isShell ? 'Layout' : menu.component || undefined,
    redirect: menu.redirect || undefined,
    meta: {
      title: menu.name,
      titleEn: menu.nameEn || undefined,
      icon: menu.icon,
      hidden: menu.visible === 0,
      alwaysShow: menu.alwaysShow === 1,
      keepAlive: menu.type === menuTypes.page && menu.keepAlive === 1,
      params: menu.params ? linkParams.parse(JSON.parse(menu.params)) : null,
    },
    children: menu.children.length > 0 ? menu.children.map(routeOf) : undefined,
  };
}

export const menuRoutes = [
  read(menuApi.routes, async ({ db, actor }) => {
    const menus = await db
      .selectFrom('menus')
      .selectAll()
      .where('type', '!=', menuTypes.button)
      .orderBy('sort')
      .orderBy('id')
      .execute();
    const granted = menus.filter((menu) => actor.isRoot || actor.menuIds.includes(menu.id));
    // A page whose parent is not granted has no path to be reached by.
    return nest(granted)
      .filter((menu) => menu.parentId === rootId)
      .map(routeOf);
  }),
];
