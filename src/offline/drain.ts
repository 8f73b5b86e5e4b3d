import { accountApi } from '#contract/account';
import { codes } from '#contract/codes';
import { writeHeaders } from '#contract/writes';
import type { Client } from '@/api/create-client';
import { ApiError, isTransient, SessionEnded } from '@/api/errors';
import type { Lock } from '@/api/lock';
import { silenceMs } from '@/api/transport';
import type { Entry, Parking } from './entry';
import { timeToReport } from './made-at';
import type { Outbox } from './outbox';

const faultsToPark = 5;
const faultPauseMs = 1000;

/** The server keeps receipts for 90 days. Past this age a resend might be applied a second time. */
const resendWindowMs = 80 * 86_400_000;

export type Drained =
  /** Nothing is left that can go. */
  | { kind: 'empty' }
  /** The owner must sign in, or change their password, first. */
  | { kind: 'paused' }
  /** `obstacle` is there if the server has said why it can save nothing for now. */
  | { kind: 'later'; notBeforeMs: number; obstacle?: Obstacle | undefined };

export type Obstacle = 'diskFull' | 'databaseAway';

const obstacles: Record<string, Obstacle> = {
  [codes.diskFull]: 'diskFull',
  [codes.unavailable]: 'databaseAway',
};

interface Wiring {
  outbox: Outbox;
  client: Client;
  lock: Lock;
  owner: string;
}

export function parkingFor(refusal: ApiError): Parking {
  const { conflict, status, message, fields } = refusal;
  return conflict?.conflicts
    ? { kind: 'conflict', ...conflict }
    : { kind: 'refused', status, message, fields };
}

/** Sends the owner's entries oldest first, until none can go. */
export async function drain({ outbox, client, lock, owner }: Wiring): Promise<Drained> {
  /** Retrying a fault for ever would block the queue, but an outage is no entry's fault. */
  async function afterFault(entry: Entry, fault: ApiError): Promise<Drained | undefined> {
    const othersSucceed = await client.call(accountApi.me).then(Boolean, () => false);
    const faults = othersSucceed ? (entry.faults ?? 0) + 1 : 0;
    if (faults >= faultsToPark) {
      await outbox.park(entry, { kind: 'failing', message: fault.message });
      return undefined;
    }
    await outbox.setFaults(entry, faults);
    return { kind: 'later', notBeforeMs: faultPauseMs * Math.max(faults, 1) };
  }

  async function afterFailure(entry: Entry, error: unknown): Promise<Drained | undefined> {
    if (error instanceof SessionEnded) return { kind: 'paused' };
    if (error instanceof ApiError && error.code === codes.passwordChangeRequired) return { kind: 'paused' };
    if (error instanceof ApiError && error.status === 500) return afterFault(entry, error);
    if (error instanceof ApiError && !isTransient(error)) {
      // Retrying a refusal would block the queue; dropping it would lose work.
      await outbox.park(entry, parkingFor(error));
      return undefined;
    }
    if (entry.faults) await outbox.setFaults(entry, 0);
    if (!(error instanceof ApiError)) return { kind: 'later', notBeforeMs: 0 };
    return { kind: 'later', notBeforeMs: error.retryAfterMs, obstacle: obstacles[error.code] };
  }

  /** Both clocks must say so: either alone may have jumped. */
  async function isPastResending({ attemptedAt = Date.now(), attemptedAfter = attemptedAt }: Entry) {
    if (Date.now() - attemptedAt <= resendWindowMs) return false;
    // Its answer brings the server's time.
    await client.call(accountApi.me);
    return client.clock.now() - attemptedAfter > resendWindowMs;
  }

  function send(entry: Entry) {
    const { method, path, body, language } = entry;
    const madeAt = timeToReport(entry, client.clock.lastReading());
    // The key makes a resend after a lost reply harmless.
    const headers = {
      [writeHeaders.key]: entry.key,
      ...(madeAt && { [writeHeaders.madeAt]: new Date(madeAt).toISOString() }),
    };
    return client.send({ method, path, body, language, headers }, { owner, patienceMs: silenceMs });
  }

  async function sendNext(): Promise<Drained | undefined> {
    const entry = await outbox.claimNext(
      owner,
      client.reachability.isOffline(),
      client.clock.lastReading()?.server,
    );
    if (!entry) return { kind: 'empty' };
    if (entry === 'held') return { kind: 'later', notBeforeMs: 0 };

    try {
      if (await isPastResending(entry)) {
        await outbox.park(entry, { kind: 'unknown' });
        return undefined;
      }
      await send(entry);
    } catch (error) {
      return afterFailure(entry, error);
    }
    await outbox.confirm(entry);
    return undefined;
  }

  // The lock is held for one entry at a time, so that a long queue never looks like a frozen holder.
  for (;;) {
    const stop = await lock('outbox', sendNext);
    if (stop) return stop;
  }
}
