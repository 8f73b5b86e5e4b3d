// Reads a database without knowing its tables. Nothing in this folder imports `db`, whose migrations use this file too.
import { type Kysely, sql } from 'kysely';

export type Engine = 'sqlite' | 'postgres';

/** The database by the names that it has itself, whatever tables this release or a team's modules made. */
export type RawDb = Kysely<Record<string, Record<string, unknown>>>;

export const raw = <Tables>(db: Kysely<Tables>) => db.withoutPlugins() as unknown as RawDb;

export const migrationsTable = 'kysely_migration';

export async function tablesOf(db: RawDb, engine: Engine) {
  const all = await db.introspection.getTables({ withInternalKyselyTables: true });
  const own =
    engine === 'postgres'
      ? await sql<{ name: string }>`select current_schema() as name`.execute(db)
      : undefined;
  return all.filter(({ schema, isView }) => !isView && schema === own?.rows[0]?.name);
}

/** For a transaction that waits on a disk, and holds no lock that the server needs. */
export async function allowIdling(db: RawDb, engine: Engine) {
  if (engine === 'postgres') await sql`set local idle_in_transaction_session_timeout = 0`.execute(db);
}
