import Sqlite from 'better-sqlite3';
import { SqliteAdapter, type SqliteDatabase, SqliteDialect } from 'kysely';
import { SqliteCompiler } from './names';

// SQLite can roll a schema change back, but Kysely assumes not, and a crash would leave half a migration.
class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl() {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createQueryCompiler() {
    return new SqliteCompiler();
  }
  override createAdapter() {
    return new AtomicAdapter();
  }
}

const statementsKept = 200;
/** Longer ones have a parameter for each of many rows: they rarely come twice, and are large. */
const longestKept = 2000;

/** Preparing a short query takes longer than running it, and Kysely prepares each anew. */
function keepingStatements(database: Sqlite.Database): SqliteDatabase {
  const kept = new Map<string, Sqlite.Statement>();
  return {
    close: () => database.close(),
    get inTransaction() {
      return database.inTransaction;
    },
    prepare(sql) {
      const statement = kept.get(sql) ?? database.prepare(sql);
      if (kept.size >= statementsKept) kept.clear();
      // A pragma does its work as it is prepared.
      if (sql.length <= longestKept && !sql.startsWith('pragma')) kept.set(sql, statement);
      return statement;
    },
  };
}

export function sqliteDialect(file: string) {
  const database = new Sqlite(file);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  return new Dialect({ database: keepingStatements(database) });
}
