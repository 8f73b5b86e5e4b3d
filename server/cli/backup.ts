import { existsSync } from 'node:fs';
import { takeSnapshot } from '../backup/dump';
import { readBackup, writeBackup } from '../backup/file';
import { loadSnapshot } from '../backup/load';
import { refuseExisting, wholeOrNothing } from '../backup/whole-file';
import { connect, engineOf } from '../db/connect';
import type { Db, Engine } from '../db/schema';
import { areSecretsEncrypted } from '../secrets/unlock';
import { reasonOf, StartupError } from '../startup-error';
import { restoreMigrator } from '../storage';
import {
  type DatabaseSettings,
  describeDatabase,
  existingDatabase,
  writableDatabase,
} from './database-location';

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
  const location = existingDatabase(settings);
  const rows = await wholeOrNothing(file, (partial) =>
    on(location, `Cannot back up to ${file}`, async (db, engine) => {
      if (process.env.OUTPOST_SECRET && !(await areSecretsEncrypted(db)))
        process.stderr.write(
          'The keys in this backup are readable: no server has started with OUTPOST_SECRET yet.\n',
        );
      return takeSnapshot(db, engine, (lines) => writeBackup(partial, lines));
    }),
  );
  process.stdout.write(
    `Backed up ${rows.toLocaleString('en')} rows of ${describeDatabase(location)} to ${file}\n`,
  );
}

export async function restore(file: string, settings: DatabaseSettings) {
  if (!existsSync(file)) throw new StartupError(`There is no file ${file}.`);
  const location = await writableDatabase(settings);
  const loadInto = (target: string) =>
    on(target, 'The restore failed, and has left nothing behind', (db, engine) =>
      loadSnapshot(db, engine, readBackup(file), restoreMigrator),
    );

  const makesFile = engineOf(location) === 'sqlite' && !existsSync(location);
  // SQLite would take the log that an earlier database left behind for the new one's.
  if (makesFile) refuseExisting(`${location}-wal`);
  const { rows, createdAt } = await (makesFile ? wholeOrNothing(location, loadInto) : loadInto(location));
  process.stdout.write(
    `Restored ${rows.toLocaleString('en')} rows into ${describeDatabase(location)}, as they were at ${createdAt}\n`,
  );
}
