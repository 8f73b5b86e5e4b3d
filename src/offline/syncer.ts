import { createStore } from 'zustand/vanilla';
import type { Language } from '#contract/language';
import { limits } from '#contract/limits';
import type { Client } from '@/api/create-client';
import { ApiError, isStorageFull, isTransient } from '@/api/errors';
import type { Lock } from '@/api/lock';
import { pauseAfter } from '@/api/pause';
import { createBatchSize } from './batching';
import { createSweeper, isInSnapshot } from './confirmed';
import { drain, type Obstacle } from './drain';
import type { Change, Entry, Fields } from './entry';
import { persistentJob } from './job';
import type { Outbox } from './outbox';
import { createPull } from './pull';
import { createReplica } from './replica';
import { isOutdated } from './resolve';
import type { SnapshotStore } from './snapshot-store';
import { awaitVerdict, verdictWaitMs } from './verdict';

export interface PullState {
  /** The snapshots that may be behind the server. */
  behind: readonly string[];
  /** Who let the last attempt down, if the network did not. */
  trouble: 'storageFull' | 'storage' | 'server' | null;
  /** Why the server did not take the outbox at the last attempt. */
  obstacle?: Obstacle | undefined;
}

interface Wiring {
  client: Client;
  lock: Lock;
  outbox: Outbox;
  snapshots: SnapshotStore;
  owner: string;
  ownerName?: string;
  resources: readonly string[];
  signal: AbortSignal;
  /** Changes are left that could not be sent now. */
  onUnsent?: () => void;
  /** A snapshot could not be read or stored: the user's rights, or the device's storage, may have changed. */
  onDoubt?: () => void;
}

export type Syncer = ReturnType<typeof createSyncer>;

/** Keeps one user's outbox going out and their snapshots coming in, until `signal` ends it. */
export function createSyncer(wiring: Wiring) {
  const { client, lock, outbox, snapshots, owner, ownerName, resources, signal } = wiring;
  const replica = createReplica(wiring);
  const pull = createPull(snapshots, client, lock, signal);
  const pullState = createStore<PullState>(() => ({ behind: [], trouble: null }));
  /** The latest call for each snapshot that is known to be behind. */
  const wanted = new Map<string, { askedAt: number }>();
  let draining: Promise<unknown> = outbox.restateTurnedDown(owner).catch(() => undefined);

  const forgetConfirmedSoon = createSweeper({ outbox, replica, reachability: client.reachability, signal });

  /** Sends a change again if its record has changed since its conflict, so that the server states that anew. */
  async function recheck(entry: Entry) {
    const { head, rows } = replica.store.getState().snapshots[entry.resource] ?? {};
    const row = rows?.find(({ id }) => id === entry.recordId) as Fields | undefined;
    if (head?.state === 'complete' && isOutdated(entry, row)) await retry(entry, entry.language);
  }

  const pullWanted = persistentJob(async () => {
    // The outbox goes first, so that what comes back already holds it.
    await draining;
    const { snapshots: before, entries } = replica.store.getState();
    const pulled = new Set<string>();
    let failure: unknown;
    async function bring([resource, call]: [string, { askedAt: number }]) {
      try {
        await pull(resource, call.askedAt);
        pulled.add(resource);
        if (wanted.get(resource) === call) wanted.delete(resource);
      } catch (error) {
        failure = error;
      }
    }
    // What has changed is little, and can share a request. First downloads get the link one at a time.
    const isWhole = ([resource]: [string, unknown]) => before[resource]?.head?.state === 'complete';
    await Promise.all([...wanted].filter(isWhole).map(bring));
    for (const first of [...wanted].filter((one) => !isWhole(one))) {
      if (failure && (client.reachability.isOffline() || signal.aborted)) break;
      await bring(first);
    }
    if (signal.aborted) return 'done';
    await replica.reload();
    // Only a conflict from before the pull: a later one is newer than the snapshot.
    for (const entry of entries) if (entry.parked && pulled.has(entry.resource)) await recheck(entry);
    const doubtful = failure !== undefined && !isTransient(failure);
    const storageTrouble = isStorageFull(failure) ? 'storageFull' : 'storage';
    const trouble = failure instanceof ApiError ? 'server' : doubtful ? storageTrouble : null;
    pullState.setState({ behind: [...wanted.keys()], trouble });
    if (doubtful) wiring.onDoubt?.();
    if (failure)
      return { notBeforeMs: pauseAfter(failure), progressed: replica.store.getState().snapshots !== before };
    forgetConfirmedSoon();
    return 'done';
  }, signal);

  /** Brings snapshots up to what the server had at `askedAt`. */
  function refresh(which: readonly string[] = resources, askedAt = Date.now()) {
    for (const resource of which) {
      if (resources.includes(resource)) {
        const earlier = wanted.get(resource)?.askedAt ?? 0;
        wanted.set(resource, { askedAt: Math.max(askedAt, earlier) });
      }
    }
    pullState.setState({ behind: [...wanted.keys()] });
    return pullWanted();
  }

  const batchSize = createBatchSize();
  // A long queue may go on for minutes after the obstacle has passed.
  replica.store.subscribe((now, before) => {
    const isTaking = now.entries.length < before.entries.length && now.confirmed !== before.confirmed;
    if (isTaking && pullState.getState().obstacle) pullState.setState({ obstacle: undefined });
  });

  const send = persistentJob(async () => {
    const head = replica.store.getState().entries.find((entry) => !entry.parked);
    const run = drain({ outbox, client, lock, owner, batchSize });
    draining = run.then(replica.reloadChanges).catch(() => undefined);
    const drained = await run;
    await draining;
    pullState.setState({ obstacle: drained.kind === 'later' ? drained.obstacle : undefined });

    const state = replica.store.getState();
    const unread = state.confirmed.filter((change) => !isInSnapshot(change, state));
    if (unread.length > 0) void refresh(unread.map(({ resource }) => resource));
    forgetConfirmedSoon();
    if (drained.kind !== 'later') return 'done';
    wiring.onUnsent?.();
    return {
      notBeforeMs: drained.notBeforeMs,
      progressed: Boolean(head) && !state.entries.some(({ key }) => key === head?.key),
    };
  }, signal);

  async function retry(entry: Entry, language: Language) {
    await outbox.retry(entry, language);
    void send();
  }

  async function fateOf(entry: Entry) {
    const verdict = await awaitVerdict(entry, { replica, reachability: client.reachability }, verdictWaitMs);
    if (verdict.kind === 'queued') wiring.onUnsent?.();
    return verdict;
  }

  return {
    replica,
    pullState,
    send,
    refresh,
    retry,

    /** Waits while a long queue is going out, each batch of which would outdate a read again. */
    afterLongQueue: () =>
      replica.store.getState().entries.length > limits.changesInBatch ? draining : Promise.resolve(),

    /**
     * Stores changes, then sends them. Resolves with a verdict on each, or with none if the entry that they
     * were to fix has been dealt with already. Rejects only if the device could not store one.
     */
    async submit(changes: readonly Change[], fixes?: Entry) {
      const reading = client.clock.lastReading();
      const signed = changes.map((change) => ({ ...change, ownerName, reading }));
      const entries = await outbox.add(owner, signed, fixes);
      void send();
      await replica.reloadChanges().catch(() => undefined);
      return Promise.all(entries.map(fateOf));
    },

    async discard(entry: Entry) {
      const discarded = await outbox.discard(entry);
      await replica.reloadChanges();
      // What waited for it can go now.
      void send();
      return discarded;
    },
  };
}
