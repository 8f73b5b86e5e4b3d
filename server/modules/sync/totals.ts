import type { Expression, SelectQueryBuilder, SqlBool } from 'kysely';
import { countOf, without } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';

/** For each database, the counts that were made at its latest revision, by their query. */
const counted = new WeakMap<Db, { revisionTag: string; totals: Map<string, number> }>();

/**
 * How many rows a query has, less those of `except`. A download asks with each page, and after a write every device
 * asks, so a count is kept until the next revision.
 */
export async function totalAt<Table extends keyof Tables, Row>(
  db: Db,
  revisionTag: string,
  rows: SelectQueryBuilder<Tables, Table, Row>,
  except?: Expression<SqlBool>,
) {
  const held = counted.get(db);
  const totals = held?.revisionTag === revisionTag ? held.totals : new Map<string, number>();
  counted.set(db, { revisionTag, totals });
  const { sql, parameters } = without(rows, except).compile();
  const key = JSON.stringify([sql, parameters.map(String)]);
  const total = totals.get(key) ?? (await countOf(rows, except));
  totals.set(key, total);
  return total;
}
