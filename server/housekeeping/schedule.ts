import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { minute, second } from '../clock';
import { type Storage, transactAs, type Tx } from '../db/transaction';
import { clockDoubt, heldBack, timeKeeper } from '../trusted-time';
import { sweeps } from './sweeps';

const intervalMs = 10 * minute;

/** Well within the time that a console waits for an answer. */
const patienceMs = 5 * second;

/** Other writes go on beside it. The clean-ups of several nodes take turns, and share the work. */
const inTurn = <T>(storage: Storage, work: (tx: Tx) => Promise<T>) =>
  transactAs(storage, { kind: 'ordinary', locks: ['clean-up'] }, work);

/** Removes all that has expired, a batch to a commit. After `signal` the rest is left for the next time. */
export async function removeExpired(storage: Storage, signal?: AbortSignal) {
  for (const sweep of sweeps()) {
    for (let isMore = true; isMore;) {
      if (signal?.aborted) return;
      const started = performance.now();
      isMore = await inTurn(storage, sweep);
      // Leaves at least half of the time to everything else.
      if (isMore) await setTimeout(performance.now() - started);
    }
  }
}

/** Cleans up now. Resolves with whether it has finished; if that takes too long, it goes on afterwards. */
export type CleanUp = (withinMs?: number) => Promise<boolean>;

export async function scheduleHousekeeping(app: FastifyInstance, storage: Storage): Promise<CleanUp> {
  const stopping = new AbortController();
  const keepTime = timeKeeper();
  let latest: Promise<unknown> = Promise.resolve();
  let waiting: Promise<void> | undefined;

  async function warnOfDoubt() {
    const doubt = await clockDoubt(storage.db, storage.clock.now());
    if (doubt) app.log.warn(heldBack(doubt).en);
  }

  /** A run under way may be past what a new setting lets go, so another follows it. Those who ask meanwhile share that. */
  function run() {
    waiting ??= latest.then(async () => {
      waiting = undefined;
      if (stopping.signal.aborted) return;
      await inTurn(storage, ({ db, now }) => keepTime(db, now));
      await warnOfDoubt();
      await removeExpired(storage, stopping.signal);
    });
    latest = waiting.catch((error: unknown) => app.log.error(error));
    return waiting;
  }

  await warnOfDoubt();
  const timer = setInterval(() => void run(), intervalMs).unref();
  app.addHook('preClose', async () => {
    clearInterval(timer);
    stopping.abort();
    await latest;
  });

  return (withinMs = patienceMs) =>
    Promise.race([run().then(() => !stopping.signal.aborted), setTimeout(withinMs, false, { ref: false })]);
}
