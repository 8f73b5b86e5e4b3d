import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { takeSnapshot } from '../backup/dump';
import { readBackup, writeBackup } from '../backup/file';
import { loadSnapshot } from '../backup/load';
import { connect, engineOf } from '../db/connect';
import type { Db, Engine } from '../db/schema';
import { reasonOf, StartupError } from '../startup-error';
import { type DatabaseSettings, existingDatabase, writableDatabase } from './database-location';

/** The schema is left as it is, so that a new release can back up before it upgrades. */
async function on<T>(location: string, failure: string, work: (db: Db, engine: Engine) => Promise<T>) {
  const db = await connect(location);
  try {
    return await work(db, engineOf(location));
  } catch (error) {
    throw error instanceof StartupError ? error : new StartupError(`${failure} (${reasonOf(error)}).`);
  } finally {
    await db.destroy();
  }
}

export async function backup(file: string, settings: DatabaseSettings) {
  if (existsSync(file)) throw new StartupError(`${file} exists already: choose another name.`);
  const rows = await on(existingDatabase(settings), `Cannot back up to ${file}`, (db, engine) =>
    takeSnapshot(db, engine, (lines) => writeBackup(file, lines)),
  );
  process.stdout.write(`Backed up ${rows.toLocaleString('en')} rows to ${file}\n`);
}

export async function restore(file: string, settings: DatabaseSettings) {
  if (!existsSync(file)) throw new StartupError(`There is no file ${file}.`);
  const location = await writableDatabase(settings);
  const makesFile = engineOf(location) === 'sqlite' && !existsSync(location);
  try {
    const { rows, createdAt } = await on(
      location,
      'The restore failed, and has left nothing behind',
      (db, engine) => loadSnapshot(db, engine, readBackup(file)),
    );
    process.stdout.write(`Restored ${rows.toLocaleString('en')} rows, as they were at ${createdAt}\n`);
  } catch (error) {
    if (makesFile) await rm(location, { force: true });
    throw error;
  }
}
