import { compareText, fold } from '#contract/fold';
import type { Page } from '#contract/lists';
import { readingsOf } from '#contract/text/pinyin';
import { keywordFilter } from '#contract/text/search';
import type { Identified } from './overlay';

/** @public Modules written for 2.0.0 import it from here. */
export { keywordFilter };

export interface Order<Row> {
  field: keyof Row & string;
  direction: 'ASC' | 'DESC';
  /** The field that settles ties before the id does. */
  thenBy?: (keyof Row & string) | undefined;
}

export interface ListQuery<Row> {
  pageNum: number;
  pageSize: number;
  keywords?: string | undefined;
  field?: (keyof Row & string) | undefined;
  direction?: 'ASC' | 'DESC' | undefined;
}

/** How the server lists a collection, restated for the device. */
export interface Listing<Row, Query> {
  defaultOrder: Order<Row>;
  /** For a sort by one of these fields, the field that settles its ties. */
  thenBy?: Partial<Record<keyof Row, keyof Row & string>>;
  /** The texts in which keywords are looked for. They are asked for once, so they must depend on the row alone. */
  searched: (row: Row) => readonly string[];
  /** The test for every other filter of a query. */
  filter: (query: Query) => (row: Row) => boolean;
  /** Whether `filter` still lacks something that this query needs, such as the departments, and may miss rows. */
  isUnready?: (query: Query) => boolean;
  /** What a row sorts by under a field; null sorts last. By default `defaultSortKey`. */
  sortKey?: ((row: Row, field: keyof Row & string) => SortKey) | undefined;
  /** Lets a search stop once it has a page. `total` then tells only whether there are more. */
  needsNoTotal?: boolean;
}

// An array of rows never changes, so its order holds for as long as it lives.
const lastSorted = new WeakMap<object, { order: string; sortKey: unknown; rows: readonly object[] }>();

/** The instant at which a day begins in the viewer's zone, or `later` days after that. */
function startOf(day: string, later = 0) {
  const start = new Date(`${day}T12:00`);
  start.setDate(start.getDate() + later);
  return start.setHours(0, 0, 0, 0);
}

/** The test for an instant on one of these days, both inclusive. Without either bound, all pass. */
export function withinDays([from, to]: readonly string[] = []) {
  if (!from && !to) return () => true;
  const [earliest, tooLate] = [from ? startOf(from) : -Infinity, to ? startOf(to, 1) : Infinity];
  return (instant: string | null) =>
    instant !== null && Date.parse(instant) >= earliest && Date.parse(instant) < tooLate;
}

export type SortKey = string | number | null;

/** A number as it is, a Chinese name by its pinyin, any other text folded. */
export function defaultSortKey<Row extends object>(row: Row, field: keyof Row & string): SortKey {
  const value = row[field];
  if (typeof value !== 'string') return typeof value === 'number' ? value : null;
  const reading = readingsOf(row)[field];
  // The server sorts by `pinyinKeys`, whose order is settled by the end of their first line.
  return reading ? `${reading}\n` : fold(value) || null;
}

function compareKeys(a: SortKey, b: SortKey, sign: number) {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return sign * (typeof a === 'number' ? a - Number(b) : compareText(a, String(b)));
}

/** What a row is compared by: its sort key, and a text that no other row has. */
export interface Ranked {
  key: SortKey;
  tie: string;
}

export const rankOf = <Row extends Identified>(
  row: Row,
  { field, thenBy }: Order<Row>,
  sortKey: Listing<Row, never>['sortKey'] = defaultSortKey,
): Ranked => ({ key: sortKey(row, field), tie: thenBy ? `${String(row[thenBy])} ${row.id}` : row.id });

/** Text by code point, empty values last in both directions, ties by id. */
export function comparing({ direction }: Pick<Order<never>, 'direction'>) {
  const sign = direction === 'ASC' ? 1 : -1;
  return (a: Ranked, b: Ranked) => compareKeys(a.key, b.key, sign) || sign * compareText(a.tie, b.tie);
}

/** Sorts a small list at once. A large one is asked for a page, and keeps its own order. */
export function sortRows<Row extends Identified>(
  rows: readonly Row[],
  order: Order<Row>,
  sortKey?: Listing<Row, never>['sortKey'],
) {
  const name = `${order.field} ${order.direction} ${order.thenBy}`;
  const last = lastSorted.get(rows);
  if (last?.order === name && last.sortKey === sortKey) return last.rows as readonly Row[];

  const sorted = rows
    .map((row) => ({ row, ...rankOf(row, order, sortKey) }))
    .toSorted(comparing(order))
    .map(({ row }) => row);
  lastSorted.set(rows, { order: name, sortKey, rows: sorted });
  return sorted;
}

export const orderFor = <Row, Query extends ListQuery<Row>>(
  { field, direction = 'ASC' }: Query,
  listing: Listing<Row, Query>,
): Order<Row> => (field ? { field, direction, thenBy: listing.thenBy?.[field] } : listing.defaultOrder);

export function matching<Row extends object, Query extends ListQuery<Row>>(
  query: Query,
  listing: Listing<Row, Query>,
) {
  const hasKeywords = keywordFilter(query.keywords, listing.searched);
  const passes = listing.filter(query);
  return (row: Row) => passes(row) && hasKeywords(row);
}

/** The page that the server would answer, worked out from all the rows of a small list. */
export function selectPage<Row extends Identified, Query extends ListQuery<Row>>(
  rows: readonly Row[],
  query: Query,
  listing: Listing<Row, Query>,
): Page<Row> {
  const { pageNum, pageSize } = query;
  const found = sortRows(rows, orderFor(query, listing), listing.sortKey).filter(matching(query, listing));
  return { list: found.slice((pageNum - 1) * pageSize, pageNum * pageSize), total: found.length };
}
