import { sql } from 'kysely';
import { reasonOf, StartupError } from '../startup-error';
import type { Database } from './database';
import { migrate } from './migrate';
import type { Engine } from './schema';
import { sqliteDatabase } from './sqlite';

export const engineOf = (location: string): Engine =>
  /^postgres(ql)?:\/\//.test(location) ? 'postgres' : 'sqlite';

export interface DatabaseOptions {
  /** The size of the pool, on PostgreSQL. */
  connections?: number | undefined;
}

/** Opens a `postgres://` URL, a SQLite file or `:memory:`, and leaves its schema as it is. */
export async function connect(location: string, options: DatabaseOptions = {}): Promise<Database> {
  const isPostgres = engineOf(location) === 'postgres';
  try {
    const db = isPostgres
      ? (await import('./postgres')).postgresDatabase(location, options.connections)
      : sqliteDatabase(location);
    await sql`select 1`.execute(db);
    return db;
  } catch (error) {
    // The URL may hold a password, so it is not repeated.
    const what = isPostgres ? 'connect to PostgreSQL' : `open the database ${location}`;
    throw new StartupError(`Cannot ${what} (${reasonOf(error)}).`);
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
