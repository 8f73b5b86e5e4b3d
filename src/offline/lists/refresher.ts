import { createStore } from 'zustand/vanilla';
import type { Client } from '@/api/create-client';
import { ApiError, isStorageFull, isTransient } from '@/api/errors';
import type { Lock } from '@/api/lock';
import { pauseAfter } from '@/api/pause';
import type { Trouble } from '../backlog';
import { persistentJob } from '../job';
import type { Replica, Resources } from '../replica';
import { isDamage } from './chunk';
import { isPartial } from './head';
import { isMergeDue } from './merge-rules';
import { createPull, type EnsureType } from './pull';
import type { SnapshotStore } from './snapshot-store';

export interface RefreshState {
  /** The snapshots that may be behind the server. */
  behind: readonly string[];
  /** Of the last attempt. */
  trouble: Trouble;
}

interface Wiring {
  client: Client;
  lock: Lock;
  snapshots: SnapshotStore;
  replica: Replica;
  resources: Resources;
  signal: AbortSignal;
  /** Awaited before each attempt. It returns what to do afterwards with the lists that have become current. */
  beforePull: () => Promise<(pulled: ReadonlySet<string>) => Promise<void>>;
  /** A snapshot could not be fetched or stored: the user's rights, or the device's storage, may have changed. */
  recheckAccount?: (() => void) | undefined;
  ensureType?: EnsureType | undefined;
}

/** A long download stops after so many pages, to give the other lists a turn. */
const pagesInTurn = 10;
/** Merging waits until no list has been pulled for this long. */
const idleMs = 1000;

function troubleOf(failure: unknown): Trouble {
  if (failure instanceof ApiError) return 'server';
  if (failure === undefined || isTransient(failure)) return null;
  return isStorageFull(failure) ? 'storageFull' : 'storage';
}

/** Pulls the snapshots that it is asked for, and tries again until it has them or `signal` ends it. */
export function createRefresher(wiring: Wiring) {
  const { client, lock, snapshots, replica, resources, signal } = wiring;
  const pull = createPull(snapshots, client, lock, signal, wiring.ensureType);
  const state = createStore<RefreshState>(() => ({ behind: [], trouble: null }));
  /** The latest call for each snapshot that is known to be behind. */
  const wanted = new Map<string, { askedAt: number }>();
  /** The snapshots to delete: of collections that have gone, and those that are damaged. */
  const unwanted = new Set<string>();

  const merge = persistentJob(async () => {
    for (const [resource, head] of Object.entries(replica.store.getState().heads)) {
      if (!isMergeDue(head)) continue;
      // Nothing waits for it, so the first screen does without its code.
      const { mergeChunks } = await import('./merge');
      await lock(`merge:${resource}`, () => mergeChunks(snapshots, resource, { signal }));
    }
    return 'done';
  }, signal);
  let idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** Resolves with the lists that have become current, and with the last failure. */
  async function pullInTurns() {
    const [pulled, failed] = [new Set<string>(), new Set<string>()];
    let failure: unknown;
    let isUnfinished = true;

    async function bring([resource, call]: [string, { askedAt: number }]) {
      try {
        if ((await pull(resource, call.askedAt, pagesInTurn)) === 'more') return void (isUnfinished = true);
        pulled.add(resource);
        if (wanted.get(resource) === call) wanted.delete(resource);
      } catch (error) {
        failed.add(resource);
        failure = error;
      }
    }
    const isCutOff = () => signal.aborted || (failure !== undefined && client.reachability.isOffline());

    while (isUnfinished && !isCutOff()) {
      isUnfinished = false;
      const { heads } = replica.store.getState();
      const due = [...wanted].filter(([resource]) => !failed.has(resource));
      const isDownload = ([resource]: [string, unknown]) => isPartial(heads[resource]);
      // What has changed is little, and can share a request. First downloads get the link one at a time.
      await Promise.all(due.filter((one) => !isDownload(one)).map(bring));
      for (const download of due.filter(isDownload))
        if (!isCutOff() && wanted.has(download[0])) await bring(download);
    }
    return { pulled, failure };
  }

  const run = persistentJob(async () => {
    clearTimeout(idleTimer);
    const afterPull = await wiring.beforePull();
    for (const resource of unwanted) await snapshots.drop(resource).then(() => unwanted.delete(resource));
    const before = replica.store.getState().heads;
    const { pulled, failure } = await pullInTurns();
    if (signal.aborted) return 'done';
    await replica.reload();
    await afterPull(pulled);

    state.setState({ behind: [...wanted.keys()], trouble: troubleOf(failure) });
    if (failure !== undefined && !isTransient(failure)) wiring.recheckAccount?.();
    idleTimer = setTimeout(() => void merge(), idleMs);
    if (failure === undefined) return 'done';
    return { notBeforeMs: pauseAfter(failure), progressed: replica.store.getState().heads !== before };
  }, signal);

  /** Brings snapshots up to what the server had at `askedAt`. */
  function refresh(which: readonly string[] = resources.getState(), askedAt = Date.now()) {
    for (const resource of which.filter((one) => resources.getState().includes(one)))
      wanted.set(resource, { askedAt: Math.max(askedAt, wanted.get(resource)?.askedAt ?? 0) });
    state.setState({ behind: [...wanted.keys()] });
    return run();
  }

  const unsubscribe = resources.subscribe((now, before) => {
    for (const resource of before.filter((one) => !now.includes(one))) {
      wanted.delete(resource);
      unwanted.add(resource);
    }
    void refresh(now.filter((one) => !before.includes(one)));
  });
  signal.addEventListener('abort', () => {
    unsubscribe();
    clearTimeout(idleTimer);
  });

  return {
    state,
    refresh,

    /** A damaged list is downloaded again. Any other fault may pass, and offline the copy is all that there is. */
    onUnreadable: (resource: string, error: unknown) => {
      state.setState({ trouble: 'storage' });
      if (!isDamage(error)) return;
      unwanted.add(resource);
      void refresh([resource]);
    },
  };
}
