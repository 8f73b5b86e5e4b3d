import { setImmediate as nextTurn } from 'node:timers/promises';
import { writeHeaders } from '#contract/writes';
import type { Link } from '../../support/device/link';

export const fates = [
  'answered',
  'request lost',
  'reply lost',
  'doubled',
  'echoed',
  'reply delayed',
] as const;
export type Fate = (typeof fates)[number];

/** The server tries only so many of a request's changes. It is then out of time, or busy. */
export interface EarlyStop {
  after: number;
  isBusy: boolean;
}

/** A request on its way, or once it has a `reply`, the answer on its way back. */
interface Parcel {
  send: (stop?: EarlyStop) => Promise<Response>;
  holdsChanges: boolean;
  reply?: Response;
  answer: (reply: Response) => void;
  fail: () => void;
}

/** Resolves when every device waits for the network or a timer. Their storage works in immediates. */
export async function quiet() {
  do await nextTurn();
  while (process.getActiveResourcesInfo().includes('Immediate'));
}

/** Holds every request until it is told that one's fate, so that a run depends on nothing but its steps. */
export function createNetwork() {
  const parcels: Parcel[] = [];

  // A request that its sender has given up on stays, and may still arrive.
  const hold = (init: RequestInit, send: Parcel['send']): ReturnType<Link> =>
    new Promise((answer, reject) => {
      const fail = () => reject(new TypeError('Failed to fetch'));
      init.signal?.addEventListener('abort', fail);
      parcels.push({ send, answer, fail, holdsChanges: new Headers(init.headers).has(writeHeaders.key) });
    });

  async function carry(which: number, fate: Fate, stop?: EarlyStop) {
    const [parcel] = parcels.splice(which % parcels.length, 1);
    if (!parcel) return;
    if (fate === 'request lost') return parcel.fail();
    const [reply] = await Promise.all([
      parcel.reply ?? parcel.send(stop),
      fate === 'doubled' && parcel.send(stop),
    ]);
    if (fate === 'echoed') parcels.push({ ...parcel, reply: undefined, answer() {}, fail() {} });

    if (fate === 'reply lost') parcel.fail();
    else if (fate === 'reply delayed') parcels.push({ ...parcel, reply });
    else parcel.answer(reply);
  }

  return {
    hold,
    carry,
    /** Carries everything without a fault, up to the first request with changes, which meets this fate. */
    async carryChanges(fate: Fate, stop?: EarlyStop) {
      for (await quiet(); parcels[0] && !parcels[0].holdsChanges; await quiet()) await carry(0, 'answered');
      await carry(0, fate, stop);
    },
    cut: () => parcels.splice(0).forEach((parcel) => parcel.fail()),
    /** Carries everything, and whatever follows from it, without a fault. */
    async flow() {
      for (await quiet(); parcels.length > 0; await quiet()) await carry(0, 'answered');
    },
  };
}
