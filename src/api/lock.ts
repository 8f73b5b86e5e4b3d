import { update, type UseStore } from 'idb-keyval';
import { v7 as uuid } from 'uuid';
import { silenceMs } from './transport';

/**
 * Runs `task` in one tab or worker at a time. A frozen holder must not stop the rest, so a waiter takes
 * over after `holdMs`: a task has to stay correct, if wasteful, when it runs twice.
 */
export type Lock = <T>(name: string, task: () => Promise<T>) => Promise<T>;

const holdMs = silenceMs + 1000;
const pollMs = 50;

const webLock: Lock = async <T>(name: string, task: () => Promise<T>) => {
  let started: Promise<T> | undefined;
  const run = () => (started ??= task());
  // The request also rejects when another waiter takes this hold over. The task then runs on.
  return navigator.locks
    .request(name, { signal: AbortSignal.timeout(holdMs) }, run)
    .catch(() => started ?? navigator.locks.request(name, { steal: true }, run).catch(run));
};

interface Lease {
  holder: string;
  takenAt: number;
}

const leaseLock =
  (store: UseStore): Lock =>
  async (name, task) => {
    const holder = uuid();
    const change = (next: (lease?: Lease) => Lease | undefined) =>
      update<Lease | undefined>(`lease:${name}`, next, store);

    async function take() {
      let taken = false;
      await change((lease) => {
        // The distance, so that a clock set back cannot make a lease last for hours.
        taken = !lease || Math.abs(Date.now() - lease.takenAt) > holdMs;
        return taken ? { holder, takenAt: Date.now() } : lease;
      });
      return taken;
    }

    // With storage full or broken there is no lease to be had, and running unlocked beats not running.
    while (!(await take().catch(() => true))) await new Promise((resume) => setTimeout(resume, pollMs));
    try {
      return await task();
    } finally {
      await change((lease) => (lease?.holder === holder ? undefined : lease)).catch(() => undefined);
    }
  };

/** Web Locks, or on plain HTTP, where browsers withhold them, a lease in IndexedDB. */
export const createLock = (store: UseStore): Lock =>
  globalThis.navigator?.locks ? webLock : leaseLock(store);
