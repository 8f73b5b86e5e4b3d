import { type Menu, menuTypes, type RouteRecord } from '#contract/menus';
import { nest, type Nested, rootId } from '#contract/tree';
import type { Db } from '../../db/schema';
import type { Actor } from '../access/actor';
import { menuIdsHeldBy } from '../access/grants';

function routeOf(menu: Nested<Menu>): RouteRecord {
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
      params:
        menu.params.length > 0 ? Object.fromEntries(menu.params.map(({ key, value }) => [key, value])) : null,
    },
    children: menu.children.length > 0 ? menu.children.map(routeOf) : undefined,
  };
}

export async function routesOf(db: Db, actor: Actor, menus: readonly Menu[]) {
  const held = await menuIdsHeldBy(db, actor);
  const granted = menus.filter(
    (menu) => menu.type !== menuTypes.button && (actor.isRoot || held.includes(menu.id)),
  );
  // A page whose parent is not granted has no path to be reached by.
  return nest(granted)
    .filter((menu) => menu.parentId === rootId)
    .map(routeOf);
}
