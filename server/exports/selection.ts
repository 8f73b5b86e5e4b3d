import { type SelectQueryBuilder, sql } from 'kysely';
import { batches } from '../db/batches';
import { countOf } from '../db/paging';
import type { Db, Tables } from '../db/schema';
import { freezeOrder } from './frozen-order';

/** The records of an export, in its order. */
export interface Selection<Row> {
  total: number;
  /** `release` must be called whether or not the batches were read. */
  open: () => Promise<{ batches: Iterable<Row[]> | AsyncIterable<Row[]>; release?: () => Promise<unknown> }>;
}

/**
 * The records that an ordered query finds when the export starts, each once. `load` reads a batch of them, in any
 * order, when its turn comes. One that it no longer finds is left out.
 */
export async function selectionOf<Table extends keyof Tables, Row extends { id: string }>(
  db: Db,
  ordered: SelectQueryBuilder<Tables, Table, unknown>,
  load: (ids: string[]) => Promise<Row[]>,
): Promise<Selection<Row>> {
  async function* loadEach(order: AsyncIterable<string[]>) {
    for await (const ids of order) {
      const loaded = new Map((await load(ids)).map((row) => [row.id, row]));
      yield ids.flatMap((id) => loaded.get(id) ?? []);
    }
  }

  return {
    total: await countOf(ordered.clearOrderBy()),
    async open() {
      const order = await freezeOrder(db, ordered.clearSelect().select(sql`id`.as('id')));
      return { batches: loadEach(order.batches), release: order.release };
    },
  };
}

/** For a list that is always read whole, such as a tree. */
export const wholeSelection = <Row>(rows: readonly Row[]): Selection<Row> => ({
  total: rows.length,
  open: () => Promise.resolve({ batches: batches(rows) }),
});
