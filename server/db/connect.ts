import { reasonOf, StartupError } from '../startup-error';
import type { Database, DatabaseOptions } from './database';
import { migrate } from './migrate';
import type { Engine } from './schema';
import { sqliteDatabase } from './sqlite';

export const engineOf = (location: string): Engine =>
  /^postgres(ql)?:\/\//.test(location) ? 'postgres' : 'sqlite';

/** Opens a `postgres://` URL, a SQLite file or `:memory:`, and leaves its schema as it is. */
export async function connect(location: string, options: DatabaseOptions = {}): Promise<Database> {
  if (engineOf(location) === 'postgres')
    return (await import('./postgres')).connectToPostgres(location, options);
  try {
    return sqliteDatabase(location);
  } catch (error) {
    throw new StartupError(`Cannot open the database ${location} (${reasonOf(error)}).`);
  }
}

/** Connects, and brings the schema up to date. */
export async function openDatabase(location: string, options?: DatabaseOptions): Promise<Database> {
  const db = await connect(location, options);
  try {
    await migrate(db, engineOf(location));
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
