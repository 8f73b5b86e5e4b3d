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
  /** The texts in which keywords are looked for. */
  searched: (row: Row) => readonly string[];
  /** The test for every other filter of a query. */
  filter: (query: Query) => (row: Row) => boolean;
  /** What a row sorts by under a field; null sorts last. By default `defaultSortKey`. */
  sortKey?: ((row: Row, field: keyof Row & string) => SortKey) | undefined;
}

// An array of rows never changes, so its order holds for as long as it lives.
const lastSorted = new WeakMap<object, { order: string; rows: readonly object[] }>();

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

/** Folded text by code point, Chinese names by pinyin, empty values last in both directions, ties by id. */
export function sortRows<Row extends Identified>(
  rows: readonly Row[],
  { field, direction, thenBy }: Order<Row>,
  sortKey: (row: Row, field: keyof Row & string) => SortKey = defaultSortKey,
) {
  const order = `${field} ${direction} ${thenBy}`;
  const last = lastSorted.get(rows);
  if (last?.order === order) return last.rows as readonly Row[];

  const sign = direction === 'ASC' ? 1 : -1;
  const sorted = rows
    .map((row) => ({
      row,
      key: sortKey(row, field),
      tie: thenBy ? `${String(row[thenBy])} ${row.id}` : row.id,
    }))
    .toSorted((a, b) => compareKeys(a.key, b.key, sign) || sign * compareText(a.tie, b.tie))
    .map(({ row }) => row);
  lastSorted.set(rows, { order, rows: sorted });
  return sorted;
}

export function matching<Row extends object, Query extends ListQuery<Row>>(
  query: Query,
  listing: Listing<Row, Query>,
) {
  const hasKeywords = keywordFilter(query.keywords, listing.searched);
  const passes = listing.filter(query);
  return (row: Row) => passes(row) && hasKeywords(row);
}

/** The page that the server would answer, worked out from a snapshot. */
export function selectPage<Row extends Identified, Query extends ListQuery<Row>>(
  rows: readonly Row[],
  query: Query,
  listing: Listing<Row, Query>,
): Page<Row> {
  const { field, direction, pageNum, pageSize } = query;
  const order = field
    ? { field, direction: direction ?? 'ASC', thenBy: listing.thenBy?.[field] }
    : listing.defaultOrder;
  const found = sortRows(rows, order, listing.sortKey).filter(matching(query, listing));
  return { list: found.slice((pageNum - 1) * pageSize, pageNum * pageSize), total: found.length };
}
