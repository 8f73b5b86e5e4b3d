import type { Page } from '#contract/lists';
import { keywordTest, type Searchable, searchableOf } from '#contract/text/search';
import type { Identified } from '../overlay';
import { comparing, type Listing, type ListQuery, type Order, type Ranked, rankOf } from '../select';
import { eachInSlices } from './slices';
import { createSortedList } from './sorted-list';

/** Fills in what the server derives for a row, where unsent changes have outdated that. It is given any few rows. */
export type Derive<Row> = (rows: readonly Row[]) => readonly Row[];

/** How rows are shown and ranked. */
export interface OrderRules<Row> extends Pick<Listing<Row, never>, 'sortKey' | 'searched'> {
  derive?: Derive<Row> | undefined;
}

interface Item<Row> extends Ranked, Searchable {
  /** The row as the list has it. */
  source: Row;
  /** The same after `derive`. */
  row: Row;
  /** The rule by which `folded` and `pinyin` were worked out. That can wait until somebody searches. */
  searchedBy: OrderRules<Row>['searched'] | undefined;
}

export type KeptOrder<Row extends Identified> = ReturnType<typeof createKeptOrder<Row>>;

/** A list's rows in one order, which each change keeps up by moving the one row. */
export function createKeptOrder<Row extends Identified>(order: Order<Row>, firstRules: OrderRules<Row>) {
  let rules = firstRules;
  let preparedFor: OrderRules<Row>['searched'] | undefined;
  const items = new Map<string, Item<Row>>();
  const sorted = createSortedList<Item<Row>>(comparing(order));

  function itemOf(source: Row): Item<Row> {
    const row = rules.derive?.([source])[0] ?? source;
    const { key, tie } = rankOf(row, order, rules.sortKey);
    return { source, row, key, tie, searchedBy: undefined, folded: '', pinyin: '' };
  }

  function replace(id: string, item: Item<Row> | undefined) {
    const old = items.get(id);
    if (old) sorted.remove(old);
    if (!item) return void items.delete(id);
    items.set(id, item);
    sorted.insert(item);
  }

  function searchable(item: Item<Row>) {
    const { searched } = rules;
    if (item.searchedBy === searched) return item;
    return Object.assign(item, searchableOf(item.row, searched(item.row)), { searchedBy: searched });
  }

  return {
    /** Puts a record where it now belongs; without a row, takes it out. */
    set: (id: string, row: Row | undefined) => replace(id, row && itemOf(row)),

    /** Takes up other rules, such as a `derive` that knows a department's new name. Only rows that they alter move. */
    async adopt(next: OrderRules<Row>) {
      const isRankedAlike = next.derive === rules.derive && next.sortKey === rules.sortKey;
      rules = next;
      if (isRankedAlike) return;
      await eachInSlices(items, ([id, old]) => {
        const item = itemOf(old.source);
        const isSameRow = item.row === old.row || JSON.stringify(item.row) === JSON.stringify(old.row);
        if (!isSameRow || item.key !== old.key) replace(id, item);
      });
    },

    /** Does ahead of time what the first keystroke would have to. Changes may come in between its slices. */
    async prepareSearch(signal: AbortSignal) {
      if (preparedFor === rules.searched) return;
      preparedFor = rules.searched;
      await eachInSlices(items.values(), searchable, { signal });
    },

    /** The page that the server would answer. */
    async page<Query extends ListQuery<Row>>(
      query: Query,
      listing: Listing<Row, Query>,
      signal?: AbortSignal,
    ) {
      const [passes, hasKeywords] = [listing.filter(query), keywordTest(query.keywords)];
      const first = (query.pageNum - 1) * query.pageSize;
      const page: Page<Row> = { list: [], total: 0 };
      function visit(block: readonly Item<Row>[]) {
        if (listing.needsNoTotal && page.total > first + query.pageSize) return;
        for (const item of block) {
          if ((hasKeywords && !hasKeywords(searchable(item))) || !passes(item.row)) continue;
          if (page.total++ >= first && page.list.length < query.pageSize) page.list.push(item.row);
        }
      }
      await eachInSlices(sorted.blocks, visit, { signal, isHeavy: true });
      return page;
    },
  };
}
