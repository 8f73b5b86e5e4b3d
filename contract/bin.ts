import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { idParams, instant, nothing, text } from './fields';
import { listQuery, pageOf } from './lists';

const binned = z.object({
  id: z.string(),
  /** `users`, or a record type's. */
  resource: z.string(),
  name: z.string(),
  /** A record's number, or a user's username. */
  code: z.string(),
  deletedBy: z.string(),
  deleteTime: instant,
  /** When the bin lets go of it. */
  keptUntil: instant,
});
export type Binned = z.output<typeof binned>;

export const binSorts = ['name', 'deleteTime'] as const;

/** Unsorted, the last deleted come first. `keywords` searches names and codes. */
const binQuery = z.object({ ...listQuery(binSorts), resource: z.optional(text(50)) });
export type BinQuery = z.output<typeof binQuery>;

/** The caller sees, and restores, only what they could have deleted. */
export const binApi = {
  page: {
    method: 'GET',
    path: '/bin/page',
    access: 'sys:bin:query',
    feature: 'bin',
    query: binQuery,
    result: pageOf(binned),
  },
  /** Under the same id, with its files and history. What a colleague has just restored is a success too. */
  restore: {
    method: 'PUT',
    path: '/bin/:id/restore',
    access: 'sys:bin:query',
    feature: 'bin',
    params: idParams,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
