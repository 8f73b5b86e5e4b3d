import { setTimeout } from 'node:timers/promises';
import type { FastifyBaseLogger, FastifyInstance } from 'fastify';
import { second } from '../../clock';
import type { Job } from '../../db/deliveries';
import type { Storage } from '../../db/transaction';
import { reasonOf } from '../../startup-error';
import type { Channels } from '../codes/channels';
import type { PushKeys } from '../push/keys';
import type { PushSettings } from '../push/services';
import { insertJobs, jobsOf } from './expand';
import { claim, type Claimed, dueLanes, type Outcome, settle } from './queue';
import { sendMessage } from './send-message';
import { sendPush } from './send-push';

interface Settings extends PushSettings {
  keys: PushKeys;
  channels: Channels;
}

/** How many of each lane one node has under way. */
const atOnce: Record<Job['lane'], number> = { expand: 4, push: 32, message: 4 };

const lookEveryMs = second;

export function createSender(storage: Storage, settings: Settings, log: Pick<FastifyBaseLogger, 'warn'>) {
  const underWay = new Map<Promise<void>, Job['lane']>();

  async function attempt(job: Job): Promise<Outcome> {
    if (job.lane === 'push') return sendPush(storage, job, settings);
    if (job.lane === 'message') return sendMessage(storage.db, job, settings.channels);
    const jobs = await jobsOf(storage.db, job, settings.channels);
    return { finish: (tx) => insertJobs(tx, jobs) };
  }

  async function deliver(claimed: Claimed) {
    const outcome = await attempt(claimed.job).catch((error: unknown): Outcome => ({
      failure: reasonOf(error),
      retryAfterMs: 0,
    }));
    const isRetried = await settle(storage, claimed, outcome);
    if (outcome.failure)
      log.warn(
        `A delivery failed, and is ${isRetried ? 'tried again later' : 'given up'}: ${outcome.failure}`,
      );
  }

  /** Starts as many of those that are due as there is room for. */
  async function startDue() {
    for (const lane of await dueLanes(storage)) {
      const room = atOnce[lane] - [...underWay.values()].filter((one) => one === lane).length;
      for (const claimed of room > 0 ? await claim(storage, lane, room) : []) {
        // If its outcome cannot be stored, it comes due again by itself.
        const delivery: Promise<void> = deliver(claimed)
          .catch((error: unknown) => log.warn(`A delivery could not be settled: ${reasonOf(error)}`))
          .finally(() => underWay.delete(delivery));
        underWay.set(delivery, lane);
      }
    }
  }

  /** Sends until nothing is due or under way. After `signal`, it only finishes what it has begun. */
  return async function sendDue(signal = new AbortController().signal) {
    try {
      while (!signal.aborted) {
        await startDue();
        if (underWay.size === 0) return;
        // One service that is slow to answer must not hold up what comes due meanwhile.
        await Promise.race([...underWay.keys(), setTimeout(lookEveryMs, undefined, { ref: false })]);
      }
    } finally {
      await Promise.all(underWay.keys());
    }
  };
}

/** Has this node look for deliveries for as long as it listens. */
export function scheduleDeliveries(app: FastifyInstance, storage: Storage, settings: Settings) {
  const sendDue = createSender(storage, settings, app.log);
  const stopping = new AbortController();
  const { signal } = stopping;
  let running: Promise<void> | undefined;

  async function keepSending() {
    for (let isFailing = false; !signal.aborted;) {
      try {
        await sendDue(signal);
        isFailing = false;
      } catch (error) {
        if (!isFailing) app.log.warn(`Deliveries are held up: ${reasonOf(error)}`);
        isFailing = true;
      }
      await setTimeout(lookEveryMs, undefined, { signal, ref: false }).catch(() => undefined);
    }
  }

  app.addHook('onListen', (done) => {
    running = keepSending();
    done();
  });
  app.addHook('preClose', async () => {
    stopping.abort();
    await running;
  });
}
