import type { createReachability } from '@/api/reachability';
import type { Replica } from '../replica';
import { type Entry, keysOf, type Parking, trackBlockers } from './entry';

/** How long a form waits for the server before it settles for "saved on this device". */
export const verdictWaitMs = 3000;

type Verdict = { kind: 'saved' } | { kind: 'queued' } | { kind: 'parked'; entry: Entry; parked: Parking };

interface Stores {
  replica: Replica;
  reachability: ReturnType<typeof createReachability>;
}

/** What is known of an entry's fate; nothing while an answer is worth waiting for. */
function verdictOn({ key }: Entry, { replica, reachability }: Stores): Verdict | undefined {
  const { entries, confirmed } = replica.store.getState();
  if (confirmed.some((change) => keysOf(change).includes(key))) return { kind: 'saved' };
  const visit = trackBlockers();
  for (const entry of entries) {
    const blocker = visit(entry);
    if (!keysOf(entry).includes(key)) continue;
    if (entry.parked) return { kind: 'parked', entry, parked: entry.parked };
    return blocker || reachability.isOffline() ? { kind: 'queued' } : undefined;
  }
  return undefined;
}

/** Resolves with a stored entry's fate as soon as it is known, and with `queued` after `waitMs`. */
export const awaitVerdict = (entry: Entry, stores: Stores, waitMs: number) =>
  new Promise<Verdict>((resolve) => {
    function check(timedOut = false) {
      const verdict = verdictOn(entry, stores) ?? (timedOut ? { kind: 'queued' } : undefined);
      if (!verdict) return;
      clearTimeout(timer);
      for (const stop of stops) stop();
      resolve(verdict);
    }
    const timer = setTimeout(() => check(true), waitMs);
    const stops = [
      stores.replica.store.subscribe(() => check()),
      stores.reachability.store.subscribe(() => check()),
    ];
    check();
  });
