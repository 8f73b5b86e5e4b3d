import { flatten } from '#contract/tree';
import { findPage, isDirectory, type PageNode } from '@/session/pages';
import { type Address, addressAt } from '@/ui/address';
import { type Search, stringifySearch } from '@/ui/tab';
import { listAbove } from './list-above';

export interface Place {
  path: string;
  search: Search;
}

export interface OpenTab extends Place {
  /** Counts refreshes. A new count mounts the view afresh. */
  mount: number;
  /** Its first path, if its page has moved since. Its view is still mounted under that. */
  movedFrom?: string;
  /** Back from before a reload, and not shown since. */
  restored?: boolean;
}

export interface TabView extends OpenTab {
  page: PageNode;
  /** The page that menus mark while this tab is shown: its own or, for a record, its list. */
  inMenu: PageNode;
  fullPath: Address;
  /** The title that the address gives, in place of the page's own. */
  ownTitle: string | undefined;
}

/** Adds a tab for a place, or moves its tab to that query. */
export function visit(open: readonly OpenTab[], place: Place): OpenTab[] {
  if (!open.some(({ path }) => path === place.path)) return [...open, { ...place, mount: 0 }];
  // Coming back to a tab as it was left must not render its view again.
  const searchOf = ({ search }: OpenTab) =>
    stringifySearch(search) === stringifySearch(place.search) ? search : place.search;
  return open.map((tab) =>
    tab.path === place.path ? { ...tab, search: searchOf(tab), restored: false } : tab,
  );
}

/** Where a page went when the menu changed. Its route name stays the same. */
export function movedTo(path: string, before: readonly PageNode[], after: readonly PageNode[]) {
  const name = findPage(before, path)?.page.name;
  // Another page may answer at the old path, as one with a `:name` segment does.
  if (findPage(after, path)?.page.name === name) return path;
  const page = name ? flatten(after).find((node) => node.name === name) : undefined;
  return page && !page.path.includes(':') ? page.path : path;
}

const noSearch: Search = {};

/** Affixed pages first, visited or not. A tab whose page the user has lost is left out. */
export function tabViews(open: readonly OpenTab[], tree: readonly PageNode[]): TabView[] {
  const affixed = flatten(tree)
    .filter(({ meta }) => meta.affix)
    .map(
      ({ path, meta }) =>
        open.find((tab) => tab.path === path) ?? { path, search: meta.params ?? noSearch, mount: 0 },
    );
  return [...new Set([...affixed, ...open])].flatMap((tab) => {
    const found = findPage(tree, tab.path);
    // A lost page stays as a directory while the user holds something under it.
    if (!found || isDirectory(found.page)) return [];
    const ownTitle = found.params.title ?? tab.search.title;
    const inMenu = listAbove(tree, found.page, found.params) ?? found.page;
    return { ...tab, page: found.page, inMenu, fullPath: addressAt(tab), ownTitle };
  });
}

export const closings = ['close', 'others', 'left', 'right', 'all'] as const;
export type Closing = (typeof closings)[number];

/** The tabs that an action on one tab closes. Affixed tabs never close. */
export function closedBy(closing: Closing, tabs: readonly TabView[], path: string) {
  const at = tabs.findIndex((tab) => tab.path === path);
  const chosen = {
    close: tabs.slice(at, at + 1),
    others: tabs.toSpliced(at, 1),
    left: tabs.slice(0, at),
    right: tabs.slice(at + 1),
    all: tabs,
  }[closing];
  return chosen.filter(({ page }) => !page.meta.affix).map((tab) => tab.path);
}
