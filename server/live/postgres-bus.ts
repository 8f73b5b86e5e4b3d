import { EventEmitter, once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { sql } from 'kysely';
import { Client } from 'pg';
import { heartbeatMs } from '#contract/live';
import { second } from '../clock';
import { type Bus, inProcessBus, type LiveEvent } from '../db/bus';
import { connectionTo } from '../db/postgres/url';
import type { Db } from '../db/schema';
import { StartupError } from '../startup-error';

const channel = 'outpost';
const retryMs = second / 2;
const echoMs = 5 * second;

/**
 * A notification holds under 8,000 bytes, so events go in pieces, each headed by the count of those to come.
 * PostgreSQL delivers a transaction's notifications together and in order, but drops any two that are alike.
 */
function notification(db: Db, events: LiveEvent[]) {
  const encoded = Buffer.from(JSON.stringify(events)).toString('base64');
  const pieces = (encoded.match(/.{1,7900}/g) ?? []).map((text, at, all) => `${all.length - at - 1} ${text}`);
  return sql`select pg_notify(${channel}, piece) from unnest(${pieces}::text[]) as piece`.compile(db);
}

function assembler(deliver: (event: LiveEvent) => void) {
  let encoded = '';
  return ({ payload = '' }: { payload?: string | undefined }) => {
    const [toCome, text] = payload.split(' ');
    encoded += text;
    if (toCome !== '0') return;
    const events = JSON.parse(Buffer.from(encoded, 'base64').toString()) as LiveEvent[];
    encoded = '';
    events.forEach(deliver);
  };
}

/** Events are part of their transaction: a node that dies as it commits has still told the others. */
export async function postgresBus(url: string, db: Db): Promise<Bus> {
  const local = inProcessBus();
  const closing = new AbortController();
  let hearing = false;
  const notified = new EventEmitter();

  /** Rejects when the connection is lost, or the bus is closed. */
  async function listen(onHearing: () => void) {
    const client = new Client({ ...connectionTo(url), query_timeout: 2 * heartbeatMs });
    const lost = new AbortController();
    const stop = () => lost.abort();
    client.on('error', stop).on('notification', assembler(local.publish));
    client.on('notification', () => notified.emit('notified'));
    closing.signal.addEventListener('abort', stop, { signal: lost.signal });
    try {
      await client.connect();
      for (;;) {
        // Saying it again changes nothing, and finds a connection that has died without a word.
        await client.query(`listen ${channel}`);
        hearing = true;
        onHearing();
        await setTimeout(heartbeatMs, undefined, { signal: lost.signal });
      }
    } finally {
      stop();
      client.connection.stream.destroy();
    }
  }

  async function keepListening(onTried: () => void) {
    while (!closing.signal.aborted) {
      await listen(onTried).catch(onTried);
      hearing = false;
      local.publish({ type: 'interrupted' });
      await setTimeout(retryMs, undefined, { signal: closing.signal }).catch(() => {});
    }
  }

  let listening: Promise<void> | undefined;
  await new Promise<void>((tried) => void (listening = keepListening(tried)));

  /** Through a pooler in transaction mode `listen` succeeds, and nothing is ever heard. */
  async function isDeaf() {
    const heard = once(notified, 'notified', { signal: AbortSignal.timeout(echoMs) }).then(
      Boolean,
      () => false,
    );
    const sent = await db.executeQuery(notification(db, [])).then(Boolean, () => false);
    return sent && !(await heard) && hearing;
  }
  if (hearing && (await isDeaf())) {
    closing.abort();
    throw new StartupError(
      'PostgreSQL’s notifications do not reach this server: connect directly, or set the pooler to pool_mode = session.',
    );
  }

  let published: Promise<unknown> = Promise.resolve();
  return {
    statementsFor: (events) => (events.length > 0 ? [notification(db, events)] : []),
    committed: () => {},
    publish(event) {
      // In turn, or an older list of users could overtake a newer.
      if (hearing)
        published = published.then(() => db.executeQuery(notification(db, [event]))).catch(() => {});
    },
    subscribe: local.subscribe,
    isInterrupted: () => !hearing,
    async close() {
      await published;
      closing.abort();
      await listening;
    },
  };
}
