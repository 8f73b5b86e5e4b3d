import type { Client } from '@/api/create-client';
import type { Replica, ReplicaState } from '../replica';
import type { Confirmed } from './entry';
import type { Outbox } from './outbox';

// A change that the server has accepted stays laid over the reads that began before it, until they have caught up.

/** Reads that are not snapshots get this long. */
const lingerMs = 60_000;

/** Also true where there is no snapshot to wait for. */
export function isInSnapshot({ resource, confirmation }: Confirmed, { heads }: ReplicaState) {
  const head = heads[resource];
  return head?.state !== 'complete' || head.seen >= confirmation;
}

interface Wiring {
  outbox: Outbox;
  replica: Replica;
  reachability: Client['reachability'];
  signal: AbortSignal;
}

/** Returns the function to call after each send or pull. A while later, it forgets what the snapshots held then. */
export function createConfirmedSweeper({ outbox, replica, reachability, signal }: Wiring) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  signal.addEventListener('abort', () => clearTimeout(timer));

  return function schedule() {
    const state = replica.store.getState();
    const settled = state.confirmed.filter((change) => isInSnapshot(change, state));
    if (settled.length === 0 || timer || signal.aborted) return;
    timer = setTimeout(() => {
      timer = undefined;
      // Offline, other reads cannot have caught up. The next pull comes back here.
      if (reachability.isOffline()) return;
      outbox
        .forgetConfirmed(settled)
        .then(replica.reloadChanges)
        .then(schedule, () => undefined);
    }, lingerMs);
  };
}
