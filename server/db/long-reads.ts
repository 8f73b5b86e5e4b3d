import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { CompiledQuery, sql } from 'kysely';
import type { Db } from './schema';

const fetchedRows = 1000;

type Take = (values: unknown[]) => unknown;

/** Answers each message with that many more values. It is text, so that it runs the same from source and from a build. */
const sqliteReader = `
  const { parentPort, workerData: { driver, file, query } } = require('node:worker_threads');
  const database = new (require(driver))(file, { readonly: true });
  const values = database.prepare(query.sql).pluck().iterate(query.parameters);
  parentPort.on('message', (most) => {
    const batch = [];
    for (let next; batch.length < most && !(next = values.next()).done; ) batch.push(next.value);
    parentPort.postMessage(batch);
  });`;

async function drain(fetchMore: () => Promise<unknown[]>, take: Take) {
  for (let values = await fetchMore(); values.length > 0; values = await fetchMore()) await take(values);
}

async function firstColumn(db: Db, query: CompiledQuery) {
  const { rows } = await db.executeQuery<object>(query);
  return rows.map((row): unknown => Object.values(row)[0]);
}

const byCursor = (db: Db, query: CompiledQuery, take: Take) =>
  db.transaction().execute(async (reading) => {
    const declare = `declare long_read no scroll cursor for ${query.sql}`;
    await reading.executeQuery(CompiledQuery.raw(declare, [...query.parameters]));
    await drain(() => firstColumn(reading, CompiledQuery.raw(`fetch ${fetchedRows} from long_read`)), take);
  });

/** SQLite's driver blocks its thread, and sorting half a million rows takes seconds. */
async function inThread(file: string, query: CompiledQuery, take: Take) {
  const driver = createRequire(import.meta.url).resolve('better-sqlite3');
  const worker = new Worker(sqliteReader, {
    eval: true,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
    workerData: { driver, file, query: { sql: query.sql, parameters: query.parameters } },
  });
  async function fetchMore() {
    worker.postMessage(fetchedRows, []);
    return ((await once(worker, 'message')) as [unknown[]])[0];
  }
  await drain(fetchMore, take).finally(() => worker.terminate());
}

/**
 * Runs a query of one column that may take long and find much, without holding up other requests or all its rows.
 * `take` gets the values in batches, as they were at one moment. It must be quick: the database keeps that moment for it.
 */
export async function readLong(db: Db, query: CompiledQuery, take: Take) {
  if ('pool' in db) return byCursor(db, query, take);
  const { rows } = await sql<{
    file: string;
  }>`select file from pragma_database_list where name = 'main'`.execute(db);
  if (rows[0]?.file) return inThread(rows[0].file, query, take);
  // No other connection can open a database that is in memory.
  await take(await firstColumn(db, query));
}
