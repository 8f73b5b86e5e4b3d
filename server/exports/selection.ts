import { type SelectQueryBuilder, sql } from 'kysely';
import { limits } from '#contract/limits';
import { batches } from '../db/batches';
import { readLong } from '../db/long-reads';
import type { Db, Tables } from '../db/schema';
import { ruleBroken } from '../refusal';
import { freezeOrder } from './frozen-order';

/** Finds the records of an export, in its order. `release` must be called whether or not the batches were read. */
export type Selection<Row> = () => Promise<{
  total: number;
  batches: Iterable<Row[]> | AsyncIterable<Row[]>;
  release?: () => Promise<unknown>;
}>;

function refuseTooMany(total: number) {
  if (total <= limits.exportRows) return;
  const [count, limit] = [total, limits.exportRows].map((number) => number.toLocaleString('en'));
  throw ruleBroken({
    en: `${count} rows match, and an export holds ${limit} at most. Narrow the filters`,
    zh: `共有 ${count} 行符合条件，一次最多导出 ${limit} 行，请缩小筛选范围`,
  });
}

/**
 * The records that an ordered query finds when the export starts, each once. `load` reads a batch of them, in any
 * order, when its turn comes. One that it no longer finds is left out.
 */
export function selectionOf<Table extends keyof Tables, Row extends { id: string }>(
  db: Db,
  ordered: SelectQueryBuilder<Tables, Table, unknown>,
  load: (ids: string[]) => Promise<Row[]>,
): Selection<Row> {
  async function* loadEach(order: AsyncIterable<string[]>) {
    for await (const ids of order) {
      const loaded = new Map((await load(ids)).map((row) => [row.id, row]));
      yield ids.flatMap((id) => loaded.get(id) ?? []);
    }
  }

  return async () => {
    const bare = ordered.clearSelect();
    const counting = bare.clearOrderBy().select(sql`count(*)`.as('total'));
    await readLong(db, counting.compile(), ([total]) => refuseTooMany(Number(total)));
    const order = await freezeOrder(db, bare.select(sql`id`.as('id')).compile());
    return { ...order, batches: loadEach(order.batches) };
  };
}

/** For a list that is always read whole, such as a tree. */
export const wholeSelection =
  <Row>(load: () => Promise<Row[]>): Selection<Row> =>
  async () => {
    const rows = await load();
    return { total: rows.length, batches: batches(rows) };
  };
