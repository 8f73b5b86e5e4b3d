import { sql } from 'kysely';
import { raw, tablesOf } from '../../server/backup/catalogue';
import { takeSnapshot } from '../../server/backup/dump';
import { loadSnapshot } from '../../server/backup/load';
import { restoreMigrator } from '../../server/storage';
import type { TestServer } from './server';

const engine = process.env.OUTPOST_TEST_POSTGRES ? 'postgres' : 'sqlite';

async function empty({ db }: TestServer) {
  if (engine === 'postgres') return sql`drop schema public cascade; create schema public`.execute(db);
  await sql`pragma foreign_keys = off`.execute(db);
  for (const { name } of await tablesOf(raw(db), engine)) await sql`drop table ${sql.id(name)}`.execute(db);
  return sql`pragma foreign_keys = on`.execute(db);
}

/** Backs a server up as the command does, but in memory. Returns the function that takes it back to that moment. */
export async function backUp(server: TestServer) {
  const lines = [];
  await takeSnapshot(server.db, engine, async (batches) => {
    for await (const batch of batches) lines.push(...batch);
  });
  async function* reading() {
    yield* lines;
  }
  return async function restore() {
    await empty(server);
    await loadSnapshot(server.db, engine, reading(), restoreMigrator);
    await server.restart();
  };
}
