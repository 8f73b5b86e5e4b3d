import { findPage, isDirectory, landingOf, type PageNode } from '@/session/pages';
import { addressAt } from '@/ui/address';
import { parseSearch } from '@/ui/tab';
import type { TabView } from './tab-list';

/** The parts of a query that open something over a list, and do not choose its rows. */
const openers = new Set(['add', 'open', 'draft']);

/**
 * Where a link leads, given the open tabs. One that only names a page finds its tab as that was left. One that
 * asks for other rows replaces the tab's filters and page, and leaves its sort and page size.
 */
export function resume(href: string, tabs: readonly TabView[], tree: readonly PageNode[]) {
  const [path = '', query = ''] = href.split(/\?(.*)/);
  const page = findPage(tree, path)?.page;
  const target = page && isDirectory(page) ? landingOf(tree, page)?.path : path;
  const tab = tabs.find((open) => open.path === target);
  if (!tab || tab.fullPath === href) return href;

  const asked = Object.entries(parseSearch(query)).filter(
    ([name, value]) => value !== tab.page.meta.params?.[name],
  );
  // A search must show what it found, which the tab's other filters might hide.
  const wantsOtherRows = asked.some(
    ([name, value]) => !openers.has(name) && (name === 'keywords' || value !== tab.search[name]),
  );
  const { sort, order, size } = tab.search;
  const search = wantsOtherRows
    ? { sort, order, size, ...parseSearch(query) }
    : { ...tab.search, ...Object.fromEntries(asked) };
  return addressAt({ path: tab.path, search });
}
