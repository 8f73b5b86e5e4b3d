// Reading a list page by page would double or skip a row whose place changes meanwhile, and sort anew for each page.
// So one query puts the ids in order, and they wait on disk. No connection or transaction waits for a slow reader.
import { randomUUID } from 'node:crypto';
import { open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CompiledQuery } from 'kysely';
import { batches } from '../db/batches';
import { readLong } from '../db/long-reads';
import type { Db } from '../db/schema';

/** Few enough that a batch holds up nobody, and that SQLite keeps the statement which reads its rows. */
const batchRows = 200;

/**
 * Fixes which records an ordered query of ids finds, and their order, as they are at this moment.
 * Call `release` whether or not the batches were read.
 */
export async function freezeOrder(db: Db, query: CompiledQuery) {
  const path = join(tmpdir(), `outpost-export-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  /** Of each batch in the file, in bytes. */
  const sizes: number[] = [];
  let total = 0;
  try {
    // It lives on without a name until it is closed, so a crash leaves nothing behind.
    await unlink(path);
    await readLong(db, query, (ids) => {
      total += ids.length;
      const pieces = Array.from(batches(ids, batchRows), (batch) => JSON.stringify(batch));
      for (const json of pieces) sizes.push(Buffer.byteLength(json));
      return file.appendFile(pieces.join(''));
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
      yield JSON.parse(buffer.toString()) as string[];
    }
  }
  return { total, batches: read(), release: () => file.close() };
}
