import { type CompiledQuery, PostgresDialect, sql } from 'kysely';
import {
  type ClientBase,
  DatabaseError,
  Pool,
  type PoolClient,
  type QueryConfig,
  TypeOverrides,
  types,
} from 'pg';
import { second } from '../../clock';
import { reasonOf, StartupError } from '../../startup-error';
import { type Database, type DatabaseOptions, defaultConnections, tablesOn } from '../database';
import { DatabaseAway } from '../outages';
import { ServerBusy, writeQueues } from '../write-queue';
import { type Connection, postgresCommits } from './commits';
import { statementNames } from './statement-names';
import { connectionFailure, connectionTo } from './url';
import { backendName, connectionWatchdog } from './watchdog';

/** SQLSTATEs: a broken connection, a shutdown, a session ended for idling, a primary turned standby. */
const lostSession = /^(08|57P|25P03|25006)/;

/** SQLSTATEs of a statement that gave way and may come again: a deadlock, and the database's own `lock_timeout`. */
const gaveWay = /^(40P01|55P03)/;

/**
 * Each statement must see what the last holder of its lock committed, whatever the database's default level. And a node
 * that freezes or vanishes inside a write must not keep its locks from all the others.
 */
const setUpSession = `
  select ${backendName} as backend,
    set_config('default_transaction_isolation', 'read committed', false),
    set_config('idle_in_transaction_session_timeout', '20s', false)
  from pg_stat_activity where pid = pg_backend_pid()`;

function away(cause: unknown): never {
  throw new DatabaseAway(reasonOf(cause));
}

/** The driver reports a lost connection as a plain error, which only here can be told from a fault of ours. */
function connectionOf(client: PoolClient, send: (text: string, values: unknown[]) => Promise<unknown>) {
  let lost = false;
  const query = (text: string, parameters: readonly unknown[]) =>
    send(text, [...parameters]).catch((error: unknown) => {
      if (error instanceof DatabaseError && gaveWay.test(error.code ?? '')) throw new ServerBusy();
      if (error instanceof DatabaseError && !lostSession.test(error.code ?? '')) throw error;
      lost = true;
      return away(error);
    });
  function sendAll(statements: readonly CompiledQuery[]) {
    const { stream } = client.connection;
    stream.cork();
    const answers = statements.map((statement) => query(statement.sql, statement.parameters));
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

/**
 * The driver's own promise hangs on a function that V8 allocates among the long-lived objects. Every answer would then
 * stay in memory until a full collection, which adds 100 MB to a large export. A callback does not have that effect.
 */
const ask = (client: PoolClient, query: QueryConfig) =>
  new Promise((resolve, reject) => {
    client.query(query, (error, result) => (error ? reject(error) : resolve(result)));
  }).catch((error: Error) => {
    // So that it leads to the query's author, and not to the socket.
    Error.captureStackTrace(error);
    throw error;
  });

function openPool(
  url: string,
  { connections = defaultConnections, silenceMs = 5 * second }: DatabaseOptions,
) {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const backends = new WeakMap<ClientBase, string>();
  const pool = new Pool({
    ...connectionTo(url),
    max: connections,
    pipeline: true,
    types: parsers,
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, though its type does not say so
    async onConnect(client) {
      // A lost connection fails its query and leaves the pool. Unheard, its event would also end the process.
      client.on('error', () => {});
      const setUp = { text: setUpSession, query_timeout: 10 * second };
      backends.set(client, (await client.query<{ backend: string }>(setUp)).rows[0]?.backend ?? '');
    },
  }).on('error', () => {});

  const watchdog = connectionWatchdog(url, silenceMs);
  const nameOf = statementNames();
  async function connect(isForWrite = false) {
    const client = await pool.connect().catch(away);
    return connectionOf(client, (text, values) => {
      const answer = ask(client, { text, values, name: nameOf(text, values.length, isForWrite) });
      return watchdog.watch(client.connection.stream, backends.get(client) ?? '', answer);
    });
  }
  return {
    connect,
    end: () => pool.end().finally(watchdog.stop),
    state: () => ({
      size: connections,
      open: pool.totalCount,
      idle: pool.idleCount,
      waiting: pool.waitingCount,
      lost: watchdog.lost(),
      hasJustLostOne: watchdog.hasJustLostOne(),
    }),
  };
}

/** Shares the pool out so that writes, however many wait for a lock, leave connections for signing in and reading. */
function queuesFor(connections: number) {
  const signIns = Math.max(Math.floor(connections / 4), 1);
  // One is for the structural write, and one is never a write's.
  const ordinary = connections - signIns - 2;
  return writeQueues({
    structural: { slots: 1, slotsEach: 1 },
    ordinary: { slots: ordinary, slotsEach: Math.ceil(ordinary / 3) },
    session: { slots: signIns, slotsEach: 1 },
  });
}

export async function connectToPostgres(url: string, options: DatabaseOptions): Promise<Database> {
  const { connect, end, state } = openPool(url, options);
  const db = tablesOn(new PostgresDialect({ pool: { connect, end } }));
  const { rows } = await sql<{ encoding: string }>`select current_setting('server_encoding') as encoding`
    .execute(db)
    .catch((error: unknown) => {
      throw new StartupError(connectionFailure(error));
    });
  // SQL_ASCII stores whatever bytes it is given.
  const unfit = rows.find(({ encoding }) => !['UTF8', 'SQL_ASCII'].includes(encoding));
  if (unfit) {
    await db.destroy();
    throw new StartupError(
      `The database's encoding is ${unfit.encoding}, which cannot hold all text: make one with createdb --encoding=UTF8 --template=template0.`,
    );
  }
  return Object.assign(db, {
    commit: postgresCommits(() => connect(true)),
    queues: queuesFor(state().size),
    pool: state,
  });
}
