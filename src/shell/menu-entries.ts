import type { LucideIcon } from 'lucide-react';
import { isDirectory, type PageNode } from '@/session/pages';
import { menuIcon } from '@/ui/menu-icons';

export interface MenuEntry {
  page: PageNode;
  Icon: LucideIcon;
  children: MenuEntry[];
}

/** What the menu shows of the routes. A group of one page gives way to that page, unless it is `alwaysShow`. */
export function menuEntries(nodes: readonly PageNode[], unserved: readonly string[]): MenuEntry[] {
  return nodes.flatMap((page): MenuEntry | [] => {
    if (page.meta.hidden || unserved.includes(page.component ?? '')) return [];
    const children = menuEntries(page.children, unserved);
    const [only, ...others] = children;
    if (!only && isDirectory(page)) return [];
    if (only && others.length === 0 && only.children.length === 0 && !page.meta.alwaysShow) {
      return { ...only, Icon: menuIcon(only.page.meta.icon || page.meta.icon, false) };
    }
    return { page, Icon: menuIcon(page.meta.icon, children.length > 0), children };
  });
}
