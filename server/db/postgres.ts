import { PostgresDialect, type PostgresPoolClient } from 'kysely';
import { DatabaseError, Pool, type PoolClient, TypeOverrides, types } from 'pg';
import { second } from '../clock';
import { reasonOf } from '../startup-error';
import { PostgresCompiler } from './names';
import { DatabaseAway } from './outages';

/** SQLSTATEs: a broken connection, a shutdown, a session ended for idling, a primary turned standby. */
const lostSession = /^(08|57P|25P03|25006)/;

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
  const query = (sql: string, parameters: unknown[]) =>
    client.query(sql, parameters).catch((error: unknown) => {
      if (error instanceof DatabaseError && !lostSession.test(error.code ?? '')) throw error;
      lost = true;
      return away(error);
    });
  // Kysely's type also has a form for cursors, which are not configured.
  return {
    query,
    release: (destroy?: boolean) => client.release(destroy || lost),
  } as unknown as PostgresPoolClient;
}

class Dialect extends PostgresDialect {
  override createQueryCompiler() {
    return new PostgresCompiler();
  }
}

export function postgresDialect(url: string) {
  const parsers = new TypeOverrides();
  parsers.setTypeParser(types.builtins.INT8, Number);
  const pool = new Pool({
    ...connectionTo(url),
    types: parsers,
    // A node that freezes or vanishes inside a write would otherwise keep the lock from all the others.
    idle_in_transaction_session_timeout: 20 * second,
  });
  // A lost connection fails its query and leaves the pool. Unheard, its event would also end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => client.on('error', () => {}));
  return new Dialect({
    pool: { connect: () => pool.connect().then(watched, away), end: () => pool.end() },
  });
}
