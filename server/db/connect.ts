import Sqlite from 'better-sqlite3';
import { CamelCasePlugin, Kysely, PostgresDialect, sql, SqliteAdapter, SqliteDialect } from 'kysely';
import { Pool, TypeOverrides, types } from 'pg';
import { reasonOf, StartupError } from '../startup-error';
import { migrate } from './migrate';
import type { Db, Engine, Tables } from './schema';

export const isPostgresUrl = (location: string) => /^postgres(ql)?:\/\//.test(location);

// SQLite can roll a schema change back, but Kysely assumes not, and a crash would leave half a migration.
class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl() {
    return true;
  }
}

class AtomicSqliteDialect extends SqliteDialect {
  override createAdapter() {
    return new AtomicAdapter();
  }
}

function sqliteDialect(file: string) {
  const database = new Sqlite(file);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  return new AtomicSqliteDialect({ database });
}

function postgresDialect(connectionString: string) {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({ connectionString, types: parsers, connectionTimeoutMillis: 10_000 });
  // A lost connection fails its query and leaves the pool. Unheard, its event would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new PostgresDialect({ pool });
}

async function connect(location: string, engine: Engine): Promise<Db> {
  try {
    const dialect = engine === 'postgres' ? postgresDialect(location) : sqliteDialect(location);
    const db = new Kysely<Tables>({ dialect, plugins: [new CamelCasePlugin()] });
    await sql`select 1`.execute(db);
    return db;
  } catch (error) {
    // The URL may hold a password, so it is not repeated.
    const what = engine === 'postgres' ? 'connect to PostgreSQL' : `open the database ${location}`;
    throw new StartupError(`Cannot ${what} (${reasonOf(error)}).`);
  }
}

/** Opens a `postgres://` URL, a SQLite file or `:memory:`, and brings its schema up to date. */
export async function openDatabase(location: string): Promise<Db> {
  const engine = isPostgresUrl(location) ? 'postgres' : 'sqlite';
  const db = await connect(location, engine);
  try {
    await migrate(db, engine);
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
