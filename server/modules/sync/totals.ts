import type { SelectQueryBuilder } from 'kysely';
import { countOf } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';

/** For each database, the counts that were made at its latest revision, by their query. */
const counted = new WeakMap<Db, { revisionTag: string; totals: Map<string, number> }>();

/**
 * How many rows a query has. A download asks with each page, and after a write every device asks, so a count is
 * kept until the next revision.
 */
export async function totalAt<Table extends keyof Tables, Row>(
  db: Db,
  revisionTag: string,
  rows: SelectQueryBuilder<Tables, Table, Row>,
) {
  const held = counted.get(db);
  const totals = held?.revisionTag === revisionTag ? held.totals : new Map<string, number>();
  counted.set(db, { revisionTag, totals });
  const { sql, parameters } = rows.compile();
  const key = JSON.stringify([sql, parameters.map(String)]);
  const total = totals.get(key) ?? (await countOf(rows));
  totals.set(key, total);
  return total;
}
