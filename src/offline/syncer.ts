import { createStore } from 'zustand/vanilla';
import type { Language } from '#contract/language';
import { limits } from '#contract/limits';
import type { Client } from '@/api/create-client';
import type { Lock } from '@/api/lock';
import { isUnsent } from './files/held-file';
import type { Uploader } from './files/upload';
import { persistentJob } from './job';
import { createLists } from './lists/lists';
import type { EnsureType } from './lists/pull';
import { searchLog } from './lists/read-log';
import { createRefresher } from './lists/refresher';
import type { SnapshotStore } from './lists/snapshot-store';
import { createBatchSize } from './outbox/batching';
import { createConfirmedSweeper, isInSnapshot } from './outbox/confirmed';
import { drain } from './outbox/drain';
import { type Change, type Entry, type Fields, isBinned } from './outbox/entry';
import type { Obstacle } from './outbox/failures';
import type { Outbox } from './outbox/outbox';
import { isOutdated } from './outbox/resolve';
import { awaitVerdict, verdictWaitMs } from './outbox/verdict';
import type { Identified } from './overlay';
import { createReplica, type OthersElsewhere, type Resources } from './replica';

export interface SendState {
  /** Why the server did not take the outbox at the last attempt. */
  obstacle?: Obstacle | undefined;
  /** Why it did not take the files. */
  fileObstacle?: Obstacle | undefined;
}

interface Wiring {
  client: Client;
  lock: Lock;
  outbox: Outbox;
  snapshots: SnapshotStore;
  owner: string;
  ownerName?: string;
  othersElsewhere?: OthersElsewhere;
  /** One that is added is downloaded. One that is removed leaves the device, though its unsent changes still go. */
  resources: Resources;
  signal: AbortSignal;
  /** Changes are left that could not be sent now. */
  onUnsent?: () => void;
  /** A snapshot could not be fetched or stored: the user's rights, or the device's storage, may have changed. */
  recheckAccount?: () => void;
  ensureType?: EnsureType;
}

export type Syncer = ReturnType<typeof createSyncer>;

/** Keeps one user's outbox going out and their snapshots coming in, until `signal` ends it. */
export function createSyncer(wiring: Wiring) {
  const { client, lock, outbox, snapshots, owner, ownerName, resources, signal } = wiring;
  const replica = createReplica(wiring);
  signal.addEventListener(
    'abort',
    resources.subscribe(() => void replica.reload()),
  );
  const sendState = createStore<SendState>(() => ({}));
  let draining: Promise<unknown> = outbox.restateTurnedDown(owner).catch(() => undefined);

  const forgetConfirmedSoon = createConfirmedSweeper({
    outbox,
    replica,
    reachability: client.reachability,
    signal,
  });

  /** A record that a snapshot lacks may only be one that devices do not keep, so the server is asked about it once. */
  const foundMissing = new Set<string>();

  /**
   * Sends a change again if its record has changed since its conflict, so that the server states that anew, or if
   * its record is back from the bin.
   */
  async function recheckConflicts(resource: string, entries: readonly Entry[]) {
    const conflicts = entries.filter(
      (entry) => entry.resource === resource && (entry.parked?.kind === 'conflict' || isBinned(entry.parked)),
    );
    if (conflicts.length === 0 || replica.store.getState().heads[resource]?.state !== 'complete') return;
    const ids = new Set(conflicts.map(({ recordId }) => recordId));
    const rows = await searchLog<Identified & Fields>(snapshots, resource, { ids, signal });
    for (const entry of conflicts) {
      const row = rows.find(({ id }) => id === entry.recordId);
      if (row) foundMissing.delete(entry.recordId);
      if (!isOutdated(entry, row) || foundMissing.has(entry.recordId)) continue;
      if (!row) foundMissing.add(entry.recordId);
      await retry(entry, entry.language);
    }
  }

  const {
    refresh,
    onUnreadable,
    state: refreshState,
  } = createRefresher({
    ...wiring,
    replica,
    async beforePull() {
      // The outbox goes first, so that what comes back already holds it.
      await draining;
      // Only a conflict from before the pull: a later one is newer than the snapshot.
      const { entries } = replica.store.getState();
      return async (pulled) => {
        for (const resource of pulled)
          await recheckConflicts(resource, entries).catch((error: unknown) => onUnreadable(resource, error));
        forgetConfirmedSoon();
      };
    },
  });
  const lists = createLists({ snapshots, replica, onUnreadable }, signal);

  const batchSize = createBatchSize();
  // A long queue may go on for minutes after the obstacle has passed.
  replica.store.subscribe((now, before) => {
    const isTaking = now.entries.length < before.entries.length && now.confirmed !== before.confirmed;
    if (isTaking && sendState.getState().obstacle) sendState.setState({ obstacle: undefined });
  });

  let uploader: Uploader | undefined;
  const sendFiles = persistentJob(async () => {
    const { files } = replica.store.getState();
    if (files.length === 0) return 'done';
    // The page may be closed before they are all through.
    if (files.some(isUnsent)) wiring.onUnsent?.();
    uploader ??= (await import('./files/upload')).createUploader(wiring);
    // It may fail on a full device, which sending will relieve.
    await uploader.sweep().catch(() => undefined);
    const outcome = await uploader.run(signal);
    sendState.setState({ fileObstacle: outcome.kind === 'later' ? outcome.obstacle : undefined });
    return outcome.kind === 'later' ? outcome : 'done';
  }, signal);
  // Whichever tab made a change or sent one, a file may now be free to go, or unused.
  replica.store.subscribe((now, before) => {
    if (now.files !== before.files && sendState.getState().fileObstacle)
      sendState.setState({ fileObstacle: undefined });
    if (now.entries !== before.entries || now.files !== before.files) void sendFiles();
  });

  const send = persistentJob(async () => {
    const head = replica.store.getState().entries.find((entry) => !entry.parked);
    const run = drain({ outbox, client, lock, owner, batchSize });
    draining = run.then(replica.reloadChanges).catch(() => undefined);
    const drained = await run;
    await draining;
    sendState.setState({ obstacle: drained.kind === 'later' ? drained.obstacle : undefined });

    const state = replica.store.getState();
    const unread = state.confirmed.filter((change) => !isInSnapshot(change, state));
    if (unread.length > 0) void refresh(unread.map(({ resource }) => resource));
    forgetConfirmedSoon();
    if (drained.kind === 'empty') void sendFiles();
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
    lists,
    refreshState,
    sendState,
    send,
    refresh,
    onUnreadable,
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

    async discard(entry: Entry, options?: { toForm: boolean }) {
      const discarded = await outbox.discard(entry, options);
      await replica.reloadChanges();
      // What waited for it can go now.
      void send();
      return discarded;
    },
  };
}
