import Sqlite from 'better-sqlite3';
import { SqliteAdapter, SqliteDialect } from 'kysely';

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

export function sqliteDialect(file: string) {
  const database = new Sqlite(file);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  return new AtomicSqliteDialect({ database });
}
