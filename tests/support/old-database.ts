import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { takeSnapshot } from '../../server/backup/dump';
import { readBackup, writeBackup } from '../../server/backup/file';
import { loadSnapshot } from '../../server/backup/load';
import { connect } from '../../server/db/connect';
import { restoreMigrator } from '../../server/storage';
import { freshDatabase } from './database';
import { fixtureOf } from './releases';

/**
 * The location of a release's database, with what `prepare` has added to it. Where the tests run on PostgreSQL,
 * it gets there through a backup.
 */
export async function databaseOf(release: string, prepare: (database: Sqlite.Database) => void) {
  const folder = mkdtempSync(join(tmpdir(), 'outpost-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'outpost.db');
  copyFileSync(fixtureOf(release, 'outpost.db'), file);
  const database = new Sqlite(file);
  prepare(database);
  database.close();
  if (!process.env.OUTPOST_TEST_POSTGRES) return file;

  const { location, drop } = await freshDatabase();
  onTestFinished(drop);
  const [from, to] = [await connect(file), await connect(location)];
  const backup = join(folder, 'outpost.backup');
  await takeSnapshot(from, 'sqlite', (lines) => writeBackup(backup, lines));
  await loadSnapshot(to, 'postgres', readBackup(backup), restoreMigrator);
  await Promise.all([from.destroy(), to.destroy()]);
  return location;
}
