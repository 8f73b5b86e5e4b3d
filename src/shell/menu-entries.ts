import type { LucideIcon } from 'lucide-react';
import { use } from 'react';
import { isExternal } from '#contract/menus';
import { addressOfPage, isDirectory, isListed, type PageNode, usePageTree } from '@/session/pages';
import { hrefOf } from '@/ui/address';
import { menuIcon } from '@/ui/menu-icons';
import { MenuNotesContext } from './menu-notes';
import type { TabView } from './tabs/tab-list';

export interface MenuEntry {
  page: PageNode;
  Icon: LucideIcon;
  children: MenuEntry[];
}

/**
 * What the menu shows of the routes. A page with others under it becomes a group, and is that group's first entry.
 * If it is hidden, it is only their heading. A group of one page gives way to that page, unless it is `alwaysShow`.
 */
function menuEntries(nodes: readonly PageNode[], unserved: readonly string[]): MenuEntry[] {
  return nodes.flatMap((page): MenuEntry | MenuEntry[] => {
    const opens = isListed(page) && !unserved.includes(page.component ?? '');
    const itself = opens ? [{ page, Icon: menuIcon(page.meta.icon, false), children: [] }] : [];
    const below = menuEntries(page.children, unserved);
    if (below.length === 0) return itself;

    const children = [...itself, ...below];
    const [only, ...others] = children;
    if (only && others.length === 0 && only.children.length === 0 && !page.meta.alwaysShow) {
      return { ...only, Icon: menuIcon(only.page.meta.icon || page.meta.icon, false) };
    }
    return { page, Icon: menuIcon(page.meta.icon, true), children };
  });
}

export const useMenuEntries = () => menuEntries(usePageTree(), use(MenuNotesContext).unserved);

/** The key of the top-level route above a page, or else its own. */
export const sectionOf = (page: PageNode) => (page.trail[0] ?? page).key;

/** The attributes of a link to a page. One that is kept alive comes back as it was left, filters included. */
export function linkOf(page: PageNode, tabs: readonly TabView[]) {
  if (isExternal(page.path)) return { href: page.path, target: '_blank', rel: 'noreferrer' };
  const kept = page.meta.keepAlive && tabs.find((tab) => tab.path === page.path);
  return { href: hrefOf(kept ? kept.fullPath : addressOfPage(page)) };
}

/** Where an entry leads as a link. A page that heads a group may not be listed itself. */
export function targetOf({ page, children: [first] }: MenuEntry): PageNode {
  return first && !isDirectory(page) ? targetOf(first) : page;
}

/** Counts what is unread in some entries, at any depth. */
export function useUnreadIn() {
  const { unread } = use(MenuNotesContext);
  const count = (entries: readonly MenuEntry[]): number =>
    entries.reduce(
      (sum, { page, children }) => sum + (unread[page.component ?? ''] ?? 0) + count(children),
      0,
    );
  return count;
}
