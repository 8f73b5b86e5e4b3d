import { isListed, mainPageOf, type PageNode } from '@/session/pages';
import type { Search } from '@/ui/tab';

/** For each view that is opened from a row, the view of that row's list. */
const listViews = new Map<string | undefined, (params: Search) => string>([
  ['record/index', ({ type }) => `records/${type}/index`],
  ['system/dict/dict-item', () => 'system/dict/index'],
  ['system/dict/data', () => 'system/dict/index'],
]);

/** The list from which a page is opened, if the page has no entry of its own in the menu. */
export function listAbove(tree: readonly PageNode[], page: PageNode, params: Search) {
  const view = listViews.get(page.component)?.(params);
  return view && !isListed(page) ? mainPageOf(tree, [view]) : undefined;
}
