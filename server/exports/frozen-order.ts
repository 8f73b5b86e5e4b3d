// Reading a list page by page would double or skip a row whose place changes meanwhile, and sort anew for each page.
// So one query puts the ids in order, and they wait on disk. No connection or transaction waits for a slow reader.
import { randomUUID } from 'node:crypto';
import { open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type OperationNodeSource, sql } from 'kysely';
import { batches } from '../db/batches';
import type { Db } from '../db/schema';

/** Few enough that a batch holds up nobody, and that SQLite keeps the statement which reads its rows. */
const batchRows = 200;

export interface FrozenOrder {
  batches: AsyncIterable<string[]>;
  /** Call it whether or not the batches were read. */
  release: () => Promise<unknown>;
}

/** SQLite keeps a temporary table in a file of its own, which ends with the process. */
async function inTemporaryTable(db: Db, ids: OperationNodeSource): Promise<FrozenOrder> {
  const table = sql.table(`export_${randomUUID().replaceAll('-', '')}`);
  await sql`create temporary table ${table} as select id from ${ids}`.execute(db);

  async function* read() {
    for (let done = 0; ; done += batchRows) {
      const { rows } = await sql<{ id: string }>`
        select id from ${table} where rowid > ${done} order by rowid limit ${sql.lit(batchRows)}`.execute(db);
      if (rows.length === 0) return;
      yield rows.map(({ id }) => id);
    }
  }
  return { batches: read(), release: () => sql`drop table ${table}`.execute(db) };
}

const fetchedRows = 5000;

/** PostgreSQL's cursors and temporary tables belong to one connection, so the ids are copied to a file here. */
async function inTemporaryFile(db: Db, ids: OperationNodeSource): Promise<FrozenOrder> {
  const path = join(tmpdir(), `outpost-export-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  const sizes: number[] = [];
  try {
    // It lives on without a name until it is closed, so a crash leaves nothing behind.
    await unlink(path);
    await db.transaction().execute(async (reading) => {
      await sql`declare export_order no scroll cursor for ${ids}`.execute(reading);
      for (;;) {
        const { rows } = await sql<{ id: string }>`fetch ${sql.lit(fetchedRows)} from export_order`.execute(
          reading,
        );
        if (rows.length === 0) return;
        const json = Buffer.from(JSON.stringify(rows.map(({ id }) => id)));
        await file.appendFile(json);
        sizes.push(json.length);
      }
    });
  } catch (error) {
    await file.close();
    throw error;
  }

  async function* read() {
    let position = 0;
    for (const size of sizes) {
      const { buffer } = await file.read({ buffer: Buffer.alloc(size), position });
      position += size;
      yield* batches(JSON.parse(buffer.toString()) as string[], batchRows);
    }
  }
  return { batches: read(), release: () => file.close() };
}

/** Fixes which records an ordered query of `id`s finds, and their order, as they are at this moment. */
export const freezeOrder = (db: Db, ids: OperationNodeSource) =>
  'pool' in db ? inTemporaryFile(db, ids) : inTemporaryTable(db, ids);
