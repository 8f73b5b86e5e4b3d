import { type Expression, sql, type SqlBool } from 'kysely';
import type { Tables } from './schema';
import type { Tx } from './transaction';

/** Removes one batch of what has expired, and tells whether there may be more. */
export type Sweep = (tx: Tx) => Promise<boolean>;

/** SQLite's driver blocks the whole server for as long as a batch takes. */
export const rowsAtOnce = 250;

/** The latest time that has expired. */
export type Until = (now: number) => number | Expression<number>;

interface Expiry<Table extends keyof Tables> {
  table: Table;
  /** The columns that name a row. */
  key: (keyof Tables[Table] & string)[];
  /** The column that tells a row's age. It needs an index. */
  time: keyof Tables[Table] & string;
  until: Until;
  atOnce?: number;
}

/** The condition that picks the oldest batch of expired rows. */
export function oldestExpired<Table extends keyof Tables>(expiry: Expiry<Table>, now: number) {
  const key = sql.join(expiry.key.map((column) => sql.ref(column)));
  const time = sql.ref(expiry.time);
  const isExpired = sql`${time} <= ${expiry.until(now)}`;
  // Tested again for a row that another write has just renewed. `is true` keeps that test off the index.
  return sql<SqlBool>`(${key}) in (
    select ${key} from ${sql.table(expiry.table)} where ${isExpired}
    order by ${time} limit ${sql.lit(expiry.atOnce ?? rowsAtOnce)}
  ) and (${isExpired}) is true`;
}

/** For rows that need only be deleted. */
export const deleting =
  <Table extends keyof Tables>(expiry: Expiry<Table>): Sweep =>
  async ({ db, now }) => {
    const { numAffectedRows } =
      await sql`delete from ${sql.table(expiry.table)} where ${oldestExpired(expiry, now)}`.execute(db);
    return Number(numAffectedRows) >= (expiry.atOnce ?? rowsAtOnce);
  };
