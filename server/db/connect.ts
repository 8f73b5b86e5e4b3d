import { Kysely, sql } from 'kysely';
import { reasonOf, StartupError } from '../startup-error';
import { migrate } from './migrate';
import { camelCaseRows } from './names';
import type { Db, Engine, Tables } from './schema';
import { sqliteDialect } from './sqlite';

export const engineOf = (location: string): Engine =>
  /^postgres(ql)?:\/\//.test(location) ? 'postgres' : 'sqlite';

/** Opens a `postgres://` URL, a SQLite file or `:memory:`, and leaves its schema as it is. */
export async function connect(location: string): Promise<Db> {
  const isPostgres = engineOf(location) === 'postgres';
  try {
    const dialect = isPostgres
      ? (await import('./postgres')).postgresDialect(location)
      : sqliteDialect(location);
    const db = new Kysely<Tables>({ dialect, plugins: [camelCaseRows] });
    await sql`select 1`.execute(db);
    return db;
  } catch (error) {
    // The URL may hold a password, so it is not repeated.
    const what = isPostgres ? 'connect to PostgreSQL' : `open the database ${location}`;
    throw new StartupError(`Cannot ${what} (${reasonOf(error)}).`);
  }
}

/** Connects, and brings the schema up to date. */
export async function openDatabase(location: string): Promise<Db> {
  const db = await connect(location);
  try {
    await migrate(db, engineOf(location));
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
