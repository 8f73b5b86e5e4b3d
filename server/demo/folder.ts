import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import Sqlite, { SqliteError } from 'better-sqlite3';
import { sql } from 'kysely';
import type { Database } from '../db/database';
import { reasonOf, StartupError } from '../startup-error';
import { openDatabase } from '../storage';

const marker = 'outpost-demo.txt';

/** Returns the path of the demo's database. It is never named as a real one is. */
export async function claimFolder(folder: string) {
  let names: string[];
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    names = await readdir(folder);
    if (names.length === 0 || names.includes(marker)) {
      await writeFile(join(folder, marker), 'Sample data of `outpost demo`. It is safe to delete demo.db.\n');
      return join(folder, 'demo.db');
    }
  } catch {
    throw new StartupError(
      `Cannot write to the folder ${folder}: fix that, or choose another with --folder.`,
    );
  }
  throw new StartupError(
    `The folder ${folder} holds files that are not the demo's: choose a new one with --folder.`,
  );
}

/** SQLite leaves WAL mode only for a database's sole user. */
function refuseWhileInUse(file: string) {
  const database = new Sqlite(file, { timeout: 0 });
  try {
    database.pragma('journal_mode = DELETE');
  } catch (error) {
    // Any other fault is of a damaged file, which is a good reason to reset.
    if (error instanceof SqliteError && error.code === 'SQLITE_BUSY') {
      throw new StartupError('This demo is running: stop it before you reset it.');
    }
  } finally {
    database.close();
  }
}

/** Fills a database in memory, and puts it at `file` in one step, so that an interruption leaves what was there. */
export async function replaceDatabase(file: string, fill: (db: Database) => Promise<void>) {
  const draft = `${file}.new`;
  const db = await openDatabase(':memory:');
  try {
    await fill(db);
    if (existsSync(file)) refuseWhileInUse(file);
    try {
      for (const leftover of [draft, `${draft}-journal`, `${file}-wal`, `${file}-shm`])
        await rm(leftover, { force: true });
      await sql`vacuum into ${draft}`.execute(db);
      await rename(draft, file);
    } catch (error) {
      throw new StartupError(`Cannot write ${file} (${reasonOf(error)}).`);
    }
  } finally {
    await db.destroy();
  }
}
