import Sqlite from 'better-sqlite3';
import { SqliteAdapter, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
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

/** The driver makes each column's name anew for every row, which takes as long as the rest of a short query. */
function namingRows(statement: Sqlite.Statement<unknown[], unknown[]>): SqliteStatement {
  if (!statement.reader) return statement;
  const names = statement.columns().map(({ name }) => name);
  function named(values: unknown[]) {
    const row: Record<string, unknown> = {};
    names.forEach((name, at) => (row[name] = values[at]));
    return row;
  }
  statement.raw();
  return {
    reader: true,
    run: (parameters) => statement.run(parameters),
    all: (parameters) => statement.all(parameters).map(named),
    *iterate(parameters) {
      for (const values of statement.iterate(parameters)) yield named(values);
    },
  };
}

/** Preparing a short query takes longer than running it, and Kysely prepares each anew. */
function keepingStatements(database: Sqlite.Database): SqliteDatabase {
  const kept = new Map<string, SqliteStatement>();
  return {
    close: () => database.close(),
    get inTransaction() {
      return database.inTransaction;
    },
    prepare(sql) {
      const statement = kept.get(sql) ?? namingRows(database.prepare(sql));
      // After a change of the schema, `*` may stand for other columns.
      if (kept.size >= statementsKept || /^\s*(alter|drop)\b/i.test(sql)) kept.clear();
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
