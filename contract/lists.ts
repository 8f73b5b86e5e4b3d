import * as z from 'zod/mini';
import { integer, text } from './fields';
import { limits } from './limits';
import { problem } from './problem';
import { readings } from './text/pinyin';

export const keywords = z.optional(text(200));

/**
 * Paging, search and sort. Text sorts folded, by code point, and a Chinese name by its pinyin; empty text and nulls come last in both
 * directions; ties go by id, in the direction of the sort. `field` alone ascends; `direction` alone
 * is ignored.
 */
export const listQuery = <const F extends readonly string[]>(fields: F) => ({
  pageNum: z._default(integer(1, 1_000_000), 1),
  pageSize: z._default(integer(1, limits.pageSize), 10),
  keywords,
  field: z.optional(
    z.pipe(
      // Older clients spell createTime as create_time.
      z.string().check(z.overwrite((name) => name.replace(/^(create|update|publish)_time$/, '$1Time'))),
      z.enum(['id', ...fields]),
    ),
  ),
  direction: z.optional(z.pipe(z.string().check(z.toUpperCase()), z.enum(['ASC', 'DESC']))),
});

const day = z.pipe(
  z.string().check(z.overwrite((value) => value.slice(0, 10))),
  z.union([z.literal(''), z.iso.date()], problem('day')),
);

/** Two days, both inclusive; an empty one is no bound. On the wire: `name[0]` and `name[1]`. */
export const dayRange = z.optional(z.array(day).check(z.maxLength(2)));

function isZone(timeZone: string) {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** The IANA zone in which days begin and end; UTC if absent. */
export const timeZone = z.optional(z.string().check(z.refine(isZone, problem('zone'))));

export interface Page<Row> {
  list: Row[];
  total: number;
}

export const pageOf = <R extends z.ZodMiniType>(row: R) =>
  z.object({ list: z.array(row), total: z.number() });

export const option = z.object({
  value: z.string(),
  label: z.string(),
  pinyin: readings,
  get children() {
    return z.optional(z.array(option));
  },
});
export type Option = z.output<typeof option>;
