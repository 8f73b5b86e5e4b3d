import { existsSync } from 'node:fs';
import { access, constants, mkdir } from 'node:fs/promises';
import { resolve } from 'node:path';
import { engineOf } from '../db/connect';
import { StartupError } from '../startup-error';

export interface DatabaseSettings {
  data: string;
  database?: string;
}

function postgresUrl({ database }: DatabaseSettings) {
  // Checked here because the flag parser would repeat the value, password and all.
  if (!database || engineOf(database) === 'postgres') return database;
  throw new StartupError('--database (OUTPOST_DATABASE) must be a URL that starts with postgres://.');
}

const sqliteFile = ({ data }: DatabaseSettings) => resolve(data, 'outpost.db');

/** Without the URL's password. */
export const describeDatabase = (location: string) =>
  engineOf(location) === 'sqlite'
    ? location
    : `the PostgreSQL database ${URL.parse(location)?.pathname.slice(1) ?? ''}`;

/** For a command that must not make an empty database out of a mistyped folder. */
export function existingDatabase(settings: DatabaseSettings) {
  const url = postgresUrl(settings);
  const file = sqliteFile(settings);
  if (url || existsSync(file)) return url ?? file;
  throw new StartupError(`There is no database at ${file}: name yours with --data or --database.`);
}

export async function writableDatabase(settings: DatabaseSettings) {
  const url = postgresUrl(settings);
  if (url) return url;
  const folder = resolve(settings.data);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch {
    throw new StartupError(`Cannot write to the folder ${folder}: fix that, or choose another with --data.`);
  }
  return sqliteFile(settings);
}
