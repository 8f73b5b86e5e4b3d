import * as z from 'zod/mini';
import { wallTime } from '../fields/date-time';
import type { Field } from '../fields/kinds';
import { isMultiple, itemsOf, type Values } from '../fields/values';
import { timeZone } from '../lists';
import type { List } from './list';

// How many of a list's records have each value of a field. The server and the device each count in their own way,
// and both leave the rest to `summarise`.

/** A day or a time is counted by the week. */
export const isByWeek = ({ kind }: Field) => kind === 'date' || kind === 'dateTime';

/** The fields to count by, the state first. Each has a filter that finds exactly the records of one of its groups. */
export function summaryFields({ filtered }: List) {
  const counted = filtered.filter(({ kind }) =>
    ['choice', 'boolean', 'user', 'date', 'dateTime'].includes(kind),
  );
  return counted.toSorted((a, b) => Number(b.id === 'state') - Number(a.id === 'state'));
}

const summary = z.object({
  /** The records that match. One with several values is in several groups. */
  total: z.number(),
  /** Those of them in which the field is empty, which are in none. */
  without: z.number(),
  /** By value, or by the Monday of a week, in the order of that text. None is empty. */
  groups: z.array(z.object({ value: z.string(), count: z.number() })),
  /** By id, the names of people. */
  names: z.optional(z.record(z.string(), z.string())),
});

export type Summary = z.output<typeof summary>;

/** Takes the list's keywords and filters. Weeks begin on Monday, in the zone `tz`. */
export function summaryEndpoint(path: string, list: List) {
  const { shape } = list.query as z.ZodMiniObject;
  const { pageNum: _page, pageSize: _size, field: _field, direction: _direction, ...filters } = shape;
  return {
    method: 'GET',
    path: `${path}/summary`,
    access: list.access,
    query: z.object({ ...filters, by: z.enum(summaryFields(list).map(({ id }) => id)), tz: timeZone }),
    result: summary,
  } as const;
}

/** Times are counted by the quarter of an hour since 1970, within which no zone's day ends. */
export const quarterMs = 900_000;

const dayMs = 86_400_000;

export const daysAfter = (day: string, days: number) =>
  new Date(Date.parse(day) + days * dayMs).toISOString().slice(0, 10);

const mondayOf = (day: string) => daysAfter(day, -((new Date(day).getUTCDay() + 6) % 7));

export interface Tally extends Pick<Summary, 'total' | 'without'> {
  /** By value, as text. For a time, by the number of its quarter of an hour. */
  counts: ReadonlyMap<string, number>;
}

export function summarise(field: Field, { counts, ...totals }: Tally, query: Values): Summary {
  const dayOf = (value: string) =>
    field.kind === 'date' ? value : wallTime(Number(value) * quarterMs, query.tz as string).slice(0, 10);
  // A list cannot ask for two values of a set at once, so those beside the ones filtered by could lead nowhere.
  const wanted = isMultiple(field) ? itemsOf(query[field.id]).map(String) : [];
  const groups = new Map<string, number>();
  for (const [value, count] of counts) {
    if (count === 0 || (wanted.length > 0 && !wanted.includes(value))) continue;
    const group = isByWeek(field) ? mondayOf(dayOf(value)) : value;
    groups.set(group, (groups.get(group) ?? 0) + count);
  }
  const listed = Array.from(groups, ([value, count]) => ({ value, count }));
  return { ...totals, groups: listed.toSorted((a, b) => (a.value < b.value ? -1 : 1)) };
}
