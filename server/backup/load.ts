import { type Kysely, sql } from 'kysely';
import { StartupError } from '../startup-error';
import { allowIdling, type Engine, migrationsTable, raw, type RawDb, tablesOf } from './catalogue';
import { type Cell, damaged, format, formatVersion, fromCell, type Header, type Line } from './file';

/** Builds the tables that a backup's rows go into. */
export interface Migrator<Tables> {
  names: readonly string[];
  /** Runs those that have not run yet, or `only` these, in the transaction that `db` has begun. */
  run: (db: Kysely<Tables>, engine: Engine, only?: readonly string[]) => Promise<void>;
}

/** Well under the parameters that either engine takes in one statement. */
const cellsAtOnce = 10_000;

function checked(first: unknown, migrationNames: readonly string[]): Header {
  const header = first as Header | null | undefined;
  if (header?.format !== format) throw damaged('it has no header');
  if (header.version <= formatVersion && header.migrations.every((name) => migrationNames.includes(name)))
    return header;
  throw new StartupError(
    `This backup is from Outpost ${header.release}: restore it with that release or a later one.`,
  );
}

/** Does `work` with references checked at its end, so that tables and rows may come in any order. */
async function withLateReferences(db: RawDb, engine: Engine, work: () => Promise<void>) {
  if (engine === 'sqlite') {
    await sql`pragma defer_foreign_keys = on`.execute(db);
    return work();
  }
  const { rows: keys } = await sql<{ owner: string; name: string }>`
    select relname as owner, conname as name from pg_constraint join pg_class on pg_class.oid = conrelid
    where contype = 'f' and not condeferrable and connamespace = current_schema()::regnamespace`.execute(db);
  async function makeAll(timing: string) {
    for (const { owner, name } of keys)
      await sql`alter table ${sql.id(owner)} alter constraint ${sql.id(name)} ${sql.raw(timing)}`.execute(db);
  }
  await makeAll('deferrable initially deferred');
  await work();
  await sql`set constraints all immediate`.execute(db);
  await makeAll('not deferrable');
}

async function insertAll(db: RawDb, lines: AsyncIterable<Line>) {
  let heading = { table: '', columns: [] as string[] };
  const waiting: Cell[][] = [];
  let rows = 0;
  let promised: number | undefined;

  async function flush() {
    const values = waiting.splice(0).map((cells) => sql`(${sql.join(cells.map(fromCell))})`);
    if (values.length === 0) return;
    const columns = sql.join(heading.columns.map((column) => sql.id(column)));
    await sql`insert into ${sql.id(heading.table)} (${columns}) values ${sql.join(values)}`.execute(db);
    rows += values.length;
  }

  for await (const line of lines) {
    if (Array.isArray(line)) {
      const holdsImage = line.some((cell) => cell !== null && typeof cell === 'object');
      if (waiting.push(line) * line.length >= cellsAtOnce || holdsImage) await flush();
      continue;
    }
    await flush();
    if ('table' in line) heading = line;
    else if ('rows' in line) promised = line.rows;
  }
  if (promised !== rows) throw damaged('rows are missing');
  return rows;
}

async function load<Tables>(
  db: Kysely<Tables>,
  engine: Engine,
  lines: AsyncGenerator<Line>,
  migrator: Migrator<Tables>,
) {
  const plain = raw(db);
  await allowIdling(plain, engine);
  if ((await tablesOf(plain, engine)).length > 0) {
    throw new StartupError(
      'The database is not empty. Restore into a new folder or a new PostgreSQL database, before any server starts on it.',
    );
  }
  const { migrations, createdAt } = checked((await lines.next()).value, migrator.names);

  // The migrator would hide the reason, such as a missing right, behind "the transaction is aborted".
  await sql`create table restore_trial (id integer)`.execute(plain);
  await sql`drop table restore_trial`.execute(plain);
  await migrator.run(db, engine, migrations);
  // The backup also holds the rows that migrations put in.
  for (const { name } of await tablesOf(plain, engine))
    if (!name.startsWith(migrationsTable)) await plain.deleteFrom(name).execute();
  let rows = 0;
  await withLateReferences(plain, engine, async () => void (rows = await insertAll(plain, lines)));
  await migrator.run(db, engine);
  return { rows, createdAt };
}

/** Rebuilds the backup's schema, fills it and brings it up to date, all in one transaction. */
export const loadSnapshot = <Tables>(
  db: Kysely<Tables>,
  engine: Engine,
  lines: AsyncGenerator<Line>,
  migrator: Migrator<Tables>,
) =>
  // By hand, because Kysely's migrator does not run inside one of Kysely's own transactions.
  db.connection().execute(async (connection) => {
    await sql`begin`.execute(connection);
    try {
      const loaded = await load(connection, engine, lines, migrator);
      await sql`commit`.execute(connection);
      return loaded;
    } catch (error) {
      // SQLite has rolled back by itself after some errors, and then objects to being told.
      await sql`rollback`.execute(connection).catch(() => {});
      // Damage can break a row before the checksum is reached, and is then the better explanation.
      if (!(error instanceof StartupError)) while (!(await lines.next()).done);
      throw error;
    } finally {
      await lines.return(undefined);
    }
  });
