import { type CompiledQuery, PostgresDialect } from 'kysely';
import { DatabaseError, Pool, type PoolClient, TypeOverrides, types } from 'pg';
import { second } from '../clock';
import { reasonOf } from '../startup-error';
import { type Database, defaultConnections, tablesOn } from './database';
import { DatabaseAway } from './outages';
import { type Connection, postgresCommits } from './postgres-commits';
import { ServerBusy, writeQueues } from './write-queue';

/** SQLSTATEs: a broken connection, a shutdown, a session ended for idling, a primary turned standby. */
const lostSession = /^(08|57P|25P03|25006)/;

/** Two statements that each change many rows can meet in the middle. PostgreSQL then undoes one, which may come again. */
const deadlock = '40P01';

export const connectionTo = (connectionString: string) => ({
  connectionString,
  application_name: 'outpost',
  connectionTimeoutMillis: 10 * second,
  keepAlive: true,
});

function away(cause: unknown): never {
  throw new DatabaseAway(reasonOf(cause));
}

/** The driver reports a lost connection as a plain error, which only here can be told from a fault of ours. */
function watched(client: PoolClient) {
  let lost = false;
  const query = (sql: string, parameters: readonly unknown[]) =>
    client.query(sql, [...parameters]).catch((error: unknown) => {
      if (error instanceof DatabaseError && error.code === deadlock) throw new ServerBusy();
      if (error instanceof DatabaseError && !lostSession.test(error.code ?? '')) throw error;
      lost = true;
      return away(error);
    });
  function sendAll(statements: readonly CompiledQuery[]) {
    const { stream } = client.connection;
    stream.cork();
    const answers = statements.map(({ sql, parameters }) => query(sql, parameters));
    stream.uncork();
    return Promise.all(answers);
  }
  // Kysely's type also has a form for cursors, which are not configured.
  return {
    query,
    sendAll,
    release: (destroy?: boolean) => client.release(destroy || lost),
  } as unknown as Connection;
}

/** Shares the pool out so that writes, however many wait for a lock, leave connections for signing in and reading. */
function queuesFor(connections: number) {
  const part = (share: number) => Math.max(Math.floor(connections * share), 1);
  return writeQueues({
    structural: { slots: 1, slotsEach: 1 },
    ordinary: { slots: part(0.6), slotsEach: part(0.2) },
    session: { slots: part(0.25), slotsEach: 1 },
  });
}

export function postgresDatabase(url: string, connections = defaultConnections): Database {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    ...connectionTo(url),
    max: connections,
    pipeline: true,
    types: parsers,
    // A node that freezes or vanishes inside a write would otherwise keep its locks from all the others.
    idle_in_transaction_session_timeout: 20 * second,
  });
  // A lost connection fails its query and leaves the pool. Unheard, its event would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));

  const connect = () => pool.connect().then(watched, away);
  const db = tablesOn(new PostgresDialect({ pool: { connect, end: () => pool.end() } }));
  return Object.assign(db, { commit: postgresCommits(connect), queues: queuesFor(connections) });
}
