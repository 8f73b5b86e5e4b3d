import type { Duplex } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { Client, DatabaseError } from 'pg';
import { second } from '../../clock';
import { connectionTo } from './url';

/** An expression on `pg_stat_activity` that names one server process. A pid alone can come again. */
export const backendName = `concat(pid, ' ', extract(epoch from backend_start))`;

/** Any other is gone, or waits for us while we wait for it. */
const atWork = `
  select ${backendName} as backend from pg_stat_activity
  where state not like 'idle%' and wait_event_type is distinct from 'Client'`;

const endBackends = `select pg_terminate_backend(pid) from pg_stat_activity where ${backendName} = any($1)`;

/** The driver's type leaves out that its stream is a socket. */
type Socket = Duplex & { bytesRead?: number };

/** PostgreSQL is there, and has no room for the question. The next check asks again. */
const tooManyConnections = '53300';

const patience = { connectionTimeoutMillis: 3 * second, query_timeout: 3 * second };

interface Watched {
  backend: string;
  unanswered: number;
  /** At the last check, if a query was unanswered then. */
  bytesRead?: number | undefined;
}

/**
 * Drops connections that were lost without a word, as when a firewall forgets them. A time limit on queries would also
 * end a migration or a wait for a lock. So when a connection has been silent from one check to the next, a new one asks
 * PostgreSQL whether it is still at work on that query.
 */
export function connectionWatchdog(url: string, checkMs: number) {
  const watched = new Map<Socket, Watched>();
  let lost = 0;
  let lostAt = -Infinity;
  let isChecking = false;

  /** Drops those of the silent connections that PostgreSQL cannot vouch for, and frees their locks. */
  async function dropLost(silent: [Socket, Watched][]) {
    const client = new Client({ ...connectionTo(url), ...patience }).on('error', () => {});
    const working = await client
      .connect()
      .then(() => client.query<{ backend: string }>(atWork))
      .catch((error: unknown) =>
        error instanceof DatabaseError && error.code === tooManyConnections ? 'unknown' : undefined,
      );
    if (working === 'unknown') return void client.end();
    // An answer may have been on its way.
    await setTimeout(checkMs / 10);

    const dropped = silent.filter(
      ([socket, { backend, bytesRead }]) =>
        bytesRead === socket.bytesRead && !working?.rows.some((row) => row.backend === backend),
    );
    for (const [socket] of dropped) {
      lost++;
      lostAt = performance.now();
      socket.destroy(new Error('A connection to PostgreSQL went silent, and was dropped'));
    }
    if (working) await client.query(endBackends, [dropped.map(([, { backend }]) => backend)]).catch(() => {});
    void client.end();
  }

  async function check() {
    const silent = [...watched].filter(([socket, { bytesRead }]) => bytesRead === socket.bytesRead);
    for (const [socket, connection] of watched) connection.bytesRead = socket.bytesRead;
    if (silent.length > 0) await dropLost(silent);
  }

  const timer = setInterval(() => {
    if (isChecking) return;
    isChecking = true;
    void check().finally(() => (isChecking = false));
  }, checkMs).unref();

  return {
    /** Returns the answer, having watched for it. */
    watch<T>(socket: Socket, backend: string, answer: Promise<T>) {
      const connection = watched.get(socket) ?? { backend, unanswered: 0 };
      watched.set(socket, connection);
      connection.unanswered++;
      return answer.finally(() => --connection.unanswered === 0 && watched.delete(socket));
    },
    lost: () => lost,
    /** Until the next checks have shown whether the other connections went the same way. */
    hasJustLostOne: () => performance.now() - lostAt < 2 * checkMs,
    stop: () => clearInterval(timer),
  };
}
