import { reasonOf, StartupError } from '../startup-error';
import type { Database, DatabaseOptions } from './database';
import type { Engine } from './schema';
import { sqliteDatabase } from './sqlite/connect';

export const engineOf = (location: string): Engine =>
  /^postgres(ql)?:\/\//.test(location) ? 'postgres' : 'sqlite';

/** Opens a `postgres://` URL, a SQLite file or `:memory:`, and leaves its schema as it is. */
export async function connect(location: string, options: DatabaseOptions = {}): Promise<Database> {
  if (engineOf(location) === 'postgres')
    return (await import('./postgres/connect')).connectToPostgres(location, options);
  try {
    return sqliteDatabase(location);
  } catch (error) {
    throw new StartupError(`Cannot open the database ${location} (${reasonOf(error)}).`);
  }
}
