import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Link } from '../../support/device-link';

export type Fate = 'answered' | 'request lost' | 'reply lost' | 'doubled' | 'echoed' | 'reply delayed';

/** A request on its way, or once it has a `reply`, the answer on its way back. */
interface Parcel {
  send: () => Promise<Response>;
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
      parcels.push({ send, answer, fail });
    });

  async function carry(which: number, fate: Fate) {
    const [parcel] = parcels.splice(which % parcels.length, 1);
    if (!parcel) return;
    if (fate === 'request lost') return parcel.fail();
    const [reply] = await Promise.all([parcel.reply ?? parcel.send(), fate === 'doubled' && parcel.send()]);
    if (fate === 'echoed') parcels.push({ send: parcel.send, answer() {}, fail() {} });

    if (fate === 'reply lost') parcel.fail();
    else if (fate === 'reply delayed') parcels.push({ ...parcel, reply });
    else parcel.answer(reply);
  }

  return {
    hold,
    carry,
    cut: () => parcels.splice(0).forEach((parcel) => parcel.fail()),
    /** Carries everything, and whatever follows from it, without a fault. */
    async flow() {
      for (await quiet(); parcels.length > 0; await quiet()) await carry(0, 'answered');
    },
  };
}
