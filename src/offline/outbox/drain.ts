import { accountApi } from '#contract/account';
import { codes } from '#contract/codes';
import type { Client } from '@/api/create-client';
import { ApiError, Unreachable } from '@/api/errors';
import type { Lock } from '@/api/lock';
import { pauseAfter } from '@/api/pause';
import { type BatchSize, createBatchSize } from './batching';
import type { Claim, Outcome } from './claim';
import { type Entry, isOverdue, resendWindowMs } from './entry';
import {
  faultsToPark,
  isFault,
  isFinal,
  needsOwner,
  type Obstacle,
  obstacleOf,
  parkingFor,
  wasTurnedAway,
} from './failures';
import type { Outbox } from './outbox';
import { type Answer, sendClaim } from './send';

const faultPauseMs = 1000;

export type Drained =
  /** Nothing is left that can go. */
  | { kind: 'empty' }
  /** The owner must first sign in, change their password or set up two-factor sign-in. */
  | { kind: 'paused' }
  /** `obstacle` is there if the server has said why it can save nothing for now. */
  | { kind: 'later'; notBeforeMs: number; obstacle?: Obstacle | undefined };

interface Wiring {
  outbox: Outbox;
  client: Client;
  lock: Lock;
  owner: string;
  /** Pass the same one each time, so that what one run has learnt of the link serves the next. */
  batchSize?: BatchSize;
}

function outcomeOf(answer: Answer | undefined): Outcome {
  if (!(answer instanceof ApiError)) return answer ?? 'untried';
  // Retrying a refusal would block the queue; dropping it would lose work.
  if (isFinal(answer)) return parkingFor(answer);
  return wasTurnedAway(answer) ? 'untried' : 'unknown';
}

/** Sends the owner's entries oldest first, several to a request, until none can go. */
export async function drain(wiring: Wiring): Promise<Drained> {
  const { outbox, client, lock, owner, batchSize = createBatchSize() } = wiring;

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

  /** For a failure that is not the entry's own. */
  async function stopAt(entry: Entry, error: unknown): Promise<Drained> {
    if (needsOwner(error)) return { kind: 'paused' };
    if (entry.faults) await outbox.setFaults(entry, 0);
    if (!(error instanceof ApiError)) return { kind: 'later', notBeforeMs: 0 };
    const notBeforeMs = pauseAfter(error);
    const obstacle = obstacleOf(error);
    if (obstacle === 'busy' || obstacle === 'overLimit') await outbox.holdBack(owner, notBeforeMs, obstacle);
    return { kind: 'later', notBeforeMs, obstacle };
  }

  async function afterAnswers(claim: Claim, answers: readonly Answer[]): Promise<Drained | undefined> {
    const { entries } = claim;
    batchSize.answered(entries, answers.length);
    await outbox.settle(
      owner,
      claim,
      entries.map((_, at) => outcomeOf(answers[at])),
    );
    const [entry, last] = [entries[answers.length - 1], answers.at(-1)];
    if (!entry || !last) return { kind: 'later', notBeforeMs: 0 };
    if (last === 'applied' || isFinal(last)) return undefined;
    // The token lapsed in the middle of the batch, and the next request renews it.
    if (last.code === codes.accessTokenInvalid && answers.length > 1) return undefined;
    return isFault(last) ? afterFault(entry, last) : stopAt(entry, last);
  }

  /** No entry is parked for what happened to its request as a whole. */
  async function afterNoAnswers(claim: Claim, first: Entry, error: unknown): Promise<Drained | undefined> {
    const { entries } = claim;
    if (wasTurnedAway(error))
      await outbox.settle(
        owner,
        claim,
        entries.map(() => 'untried'),
      );
    if (error instanceof Unreachable) batchSize.lost(entries);
    if (entries.length === 1 || !(isFinal(error) || isFault(error))) return stopAt(first, error);
    batchSize.refused(entries);
    return undefined;
  }

  /** Both clocks must say so: either alone may have jumped. */
  async function isPastResending(entry: Entry) {
    if (!isOverdue(entry)) return false;
    // Its answer brings the server's time.
    await client.call(accountApi.me);
    return client.clock.now() - (entry.attemptedAfter ?? entry.attemptedAt ?? 0) > resendWindowMs;
  }

  async function sendNext(): Promise<Drained | undefined> {
    const claim = await outbox.claim(owner, {
      bytes: batchSize.limit(),
      isOffline: client.reachability.isOffline(),
      serverTime: client.clock.lastReading()?.server,
    });
    if (!claim) return { kind: 'empty' };
    if ('heldMs' in claim) return { kind: 'later', notBeforeMs: claim.heldMs, obstacle: claim.reason };
    const [first] = claim.entries;
    if (!first) return { kind: 'later', notBeforeMs: 0 };

    let answers: Answer[];
    try {
      if (await isPastResending(first)) {
        await outbox.park(first, { kind: 'unknown' });
        return undefined;
      }
      answers = await sendClaim(client, claim);
    } catch (error) {
      return afterNoAnswers(claim, first, error);
    }
    return afterAnswers(claim, answers);
  }

  // The lock is held for one request at a time, so that a long queue never looks like a frozen holder.
  for (;;) {
    const stop = await lock('outbox', sendNext);
    if (stop) return stop;
  }
}
