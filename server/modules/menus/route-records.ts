import { type Menu, menuTypes, type RouteRecord } from '#contract/menus';
import { readingAs } from '#contract/text/pinyin';
import { lineage, nest, type Nested, rootId } from '#contract/tree';
import type { Db } from '../../db/schema';
import type { Actor } from '../../identity/actor';
import { menuIdsHeldBy } from '../access/grants';
import { type OwnPages, secondaryPages } from './views';

type Shown = Menu & { secondary?: boolean };

function routeOf(menu: Nested<Shown>): RouteRecord {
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
      pinyin: readingAs('title', menu, 'name'),
      icon: menu.icon,
      hidden: menu.visible === 0,
      alwaysShow: menu.alwaysShow === 1,
      secondary: menu.secondary || undefined,
      keepAlive: menu.type === menuTypes.page && menu.keepAlive === 1,
      params:
        menu.params.length > 0 ? Object.fromEntries(menu.params.map(({ key, value }) => [key, value])) : null,
    },
    children: menu.children.length > 0 ? menu.children.map(routeOf) : undefined,
  };
}

/** A hidden directory hides what is in it, which a hidden page does not. */
const asDirectory = (menu: Menu): Menu =>
  menu.type === menuTypes.directory
    ? menu
    : { ...menu, type: menuTypes.directory, component: '', params: [], visible: 1 };

/** What the actor holds, and the way to it. A page that is only on the way comes as a directory. */
export async function routesOf(db: Db, actor: Actor, menus: readonly Menu[], ownPages: OwnPages) {
  const heldIds = await menuIdsHeldBy(db, actor);
  const held = menus.filter(
    (menu) => menu.type !== menuTypes.button && (actor.isRoot || heldIds.includes(menu.id)),
  );
  const reached = new Set(held.flatMap(({ id }) => lineage(menus, id)));
  const secondary = secondaryPages(held, ownPages);
  const shown = menus
    .filter(({ id }) => reached.has(id))
    .map((menu): Shown =>
      held.includes(menu) ? { ...menu, secondary: secondary.includes(menu) } : asDirectory(menu),
    );
  return nest(shown).map(routeOf);
}
