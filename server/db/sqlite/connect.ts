import Sqlite from 'better-sqlite3';
import { SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { type Database, tablesOn } from '../database';
import { writeQueues } from '../write-queue';
import { sqliteCommits } from './commits';

// SQLite can roll a schema change back, but Kysely assumes not, and a crash would leave half a migration.
class AtomicAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl() {
    return true;
  }
}

class Dialect extends SqliteDialect {
  override createAdapter() {
    return new AtomicAdapter();
  }
}

const statementsKept = 200;
/** Longer ones have a parameter for each of many rows: they rarely come twice, and are large. */
const longestKept = 2000;

/** Preparing a short query takes longer than running it, and Kysely prepares each anew. */
function keepingStatements(database: Sqlite.Database): SqliteDatabase {
  const kept = new Map<string, SqliteStatement>();
  return {
    close: () => database.close(),
    get inTransaction() {
      return database.inTransaction;
    },
    prepare(sql) {
      const statement = kept.get(sql) ?? database.prepare(sql);
      // After a change of the schema, `*` may stand for other columns.
      if (kept.size >= statementsKept || /^\s*(alter|drop)\b/i.test(sql)) kept.clear();
      // A pragma does its work as it is prepared.
      if (sql.length <= longestKept && !sql.startsWith('pragma')) kept.set(sql, statement);
      return statement;
    },
  };
}

/** The writes that can share a commit. A colleague's write waits for one user's share, so that is small. */
const oneCommit = { slots: 16, slotsEach: 2 };

export function sqliteDatabase(file: string): Database {
  const database = new Sqlite(file);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  // After one large write, the write-ahead log would otherwise keep its size for good.
  database.pragma('journal_size_limit = 8000000');
  database.pragma('foreign_keys = ON');
  const db = tablesOn(new Dialect({ database: keepingStatements(database) }));
  return Object.assign(db, {
    commit: sqliteCommits(db),
    queues: writeQueues({ structural: oneCommit, ordinary: oneCommit, session: oneCommit }),
  });
}
