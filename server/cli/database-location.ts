import { resolve } from 'node:path';
import { isPostgresUrl } from '../db/connect';
import { StartupError } from '../startup-error';

export interface DatabaseSettings {
  data: string;
  database?: string;
}

export function postgresUrl({ database }: DatabaseSettings) {
  // Checked here because the flag parser would repeat the value, password and all.
  if (!database || isPostgresUrl(database)) return database;
  throw new StartupError('--database (OUTPOST_DATABASE) must be a URL that starts with postgres://.');
}

export const sqliteFile = ({ data }: DatabaseSettings) => resolve(data, 'outpost.db');
