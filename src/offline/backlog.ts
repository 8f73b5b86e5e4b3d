import { createStore } from 'zustand/vanilla';
import { ApiError, isStorageFull } from '@/api/errors';

// What this tab still has to fetch or store for offline use, besides the snapshots. A task that fails stays
// here until it is tried again, so that the pill can say so and its caller can carry on.

/** What has kept something from being fetched or stored. Null if nothing has, or only the network. */
export type Trouble = 'storageFull' | 'storage' | 'server' | null;

export interface BacklogState {
  /** `pending`: the device lacks something. `outdated`: it has everything, but a newer copy is due. */
  extras: 'stored' | 'outdated' | 'pending' | 'failed';
  trouble: Trouble;
  /** A task has failed, for any reason. */
  needsRetry: boolean;
}

interface Task {
  /** A `write` goes to the device's storage. The others fetch something that it lacks, or has an old copy of. */
  kind: 'write' | 'missing' | 'outdated';
  work: () => Promise<unknown>;
  failure?: { error: unknown } | undefined;
}

const tasks = new Map<string, Task>();

function troubleOf({ kind, failure }: Task) {
  if (!failure) return null;
  if (kind === 'write') return isStorageFull(failure.error) ? 'storageFull' : 'storage';
  return failure.error instanceof ApiError ? 'server' : null;
}

function summary(): BacklogState {
  const all = [...tasks.values()];
  const troubles = new Set(all.map(troubleOf));
  const trouble = (['storageFull', 'storage', 'server'] as const).find((one) => troubles.has(one)) ?? null;
  const has = (kind: Task['kind']) => all.some((task) => task.kind === kind);
  return {
    extras: trouble ? 'failed' : has('missing') ? 'pending' : has('outdated') ? 'outdated' : 'stored',
    trouble,
    needsRetry: all.some(({ failure }) => failure),
  };
}

const state = createStore(summary);

/** A task takes the place of any earlier one of its name, whose failure stands until this one has succeeded. */
async function run<T>(name: string, kind: Task['kind'], work: () => Promise<T>) {
  const task: Task = { kind, work, failure: tasks.get(name)?.failure };
  tasks.set(name, task);
  state.setState(summary());
  try {
    const value = await work();
    if (tasks.get(name) === task) tasks.delete(name);
    return value;
  } catch (error) {
    task.failure = { error };
    return undefined;
  } finally {
    state.setState(summary());
  }
}

export const backlog = {
  state,

  /** Uses the device's storage. Resolves with nothing if that failed. */
  write: <T>(name: string, work: () => Promise<T>) => run(name, 'write', work),

  /** Fetches something for offline use. Never rejects. */
  async fetch(name: string, held: 'missing' | 'outdated', work: () => Promise<unknown>) {
    await run(name, held, work);
  },

  /** Tries the failed tasks again; while the server is away, only those that do not need it. */
  async retry({ isOffline }: { isOffline: boolean }) {
    const failed = [...tasks].filter(([, { kind, failure }]) => failure && (kind === 'write' || !isOffline));
    await Promise.all(failed.map(([name, { kind, work }]) => run(name, kind, work)));
  },

  clear() {
    tasks.clear();
    state.setState(summary());
  },
};
