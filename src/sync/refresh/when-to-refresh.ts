import { reachability } from '@/api/client';
import { ApiError, isTransient } from '@/api/errors';
import { serverHas } from '@/api/features';
import { device, storedReads, syncer } from '@/offline/device';
import { checkForUpdate } from '@/offline/installation';
import { coalesce, persistentJob } from '@/offline/job';
import type { Change } from '@/offline/outbox/entry';
import { needsOwner } from '@/offline/outbox/failures';
import { useSession } from '@/session/session';
import { finishSignOuts } from '@/session/sign-in';
import { reloadDictionary } from '../options/dictionaries';
import { followersOf } from '../options/option-lists';
import { queryClient } from '../queries';
import type { Sources } from '../source';
import { batchPushes } from './batch-pushes';
import { followLog } from './follow-log';
import { startKeeping } from './keeping';
import { startLive } from './live';
import { noteChecked, pollWhileNotLive } from './polling';
import { retryBacklog } from './retry-backlog';

// Why did a list refresh? Every cause is in this file, under one of these numbers. keeping.ts does the fetching.
//
//    Cause                                               What is refreshed
// 1  The session has drawn its first page                Everything
// 2  The live connection opens; pushes were missed       The account, then everything
// 3  The server pushes word of a change                  That collection or dictionary, the log or the brand
// 4  A turn of polling, while 2 is down                  What has changed; every sixth turn, everything
// 5  The server answers again after being away           Everything
// 6  The tab is shown, the network is back, "Try now"    The account, then everything
// 7  The user's rights change                            Everything; lists that look the same are not downloaded again
// 8  A collection is added or removed                    That collection
// 9  Storage was cleared, or works again                 Everything
// 10 The server confirms a queued change                 The answers about its collection
// 11 A page is shown, or has written past the outbox     What it names
//
// While files are going out, 2, 4 and 5 ask what has changed, twice a minute at most. Everything is refreshed every
// 5 minutes, and as soon as the files are in.
//
// The syncer adds only follow-ups: it tries a failed pull again, pulls the snapshot that lacks a change which it has
// just sent, and downloads a damaged one anew.

/** 11. Brings one list's snapshot up to date. */
export function refreshSnapshot(resource: string) {
  if (device.getState().lists) void syncer().refresh([resource]);
}

/** 10 and 11. Reloads the answers that a write by this device has outdated, without counting on a push. */
export function reloadAfter({ resource, context }: Pick<Change, 'resource' | 'context'>) {
  if (typeof context.dictCode === 'string') void reloadDictionary(context.dictCode);
  return queryClient.invalidateQueries({ queryKey: [resource] });
}

/** 2 and 3. */
function reloadBrand() {
  if (serverHas('brand'))
    import('../follow-brand').then(
      ({ refreshBrand }) => refreshBrand(),
      () => undefined,
    );
}

/** A link that keeps dropping must not have everything read again at each return. */
const refreshGapMs = 2000;
/** On a thin link, reading everything takes half of what a few seconds carry. So an upload makes both checks rarer. */
const uploadGapsMs = { changes: 30_000, everything: 300_000 };

function isUploading() {
  const { files, fileObstacle } = device.getState();
  return !fileObstacle && files.some(({ accepted, refusal }) => accepted && !refusal);
}

/** Changes whenever the device's storage is wiped, or the user's rights change. */
const storageEpoch = async () => (await storedReads.token()).epoch;

interface Wiring {
  sources: Sources;
  reloadAccount: () => Promise<void>;
  /** The server has refused to say who the user is. */
  onRefused: (error: ApiError) => void;
  signal: AbortSignal;
}

/** Keeps the signed-in user's data current, until `signal` ends it. */
export function keepCurrent({ sources, reloadAccount, onRefused, signal }: Wiring) {
  // What is kept depends on the user's rights, so it starts again when they change.
  let rights = new AbortController();
  const keep = () => startKeeping(sources, (): Promise<unknown> => checkAccount(), rights.signal);
  let kept = keep();

  let refreshedAt = -Infinity;
  const refreshEverything = persistentJob(async () => {
    const waitMs = refreshedAt + refreshGapMs - performance.now();
    if (waitMs > 0) return { notBeforeMs: waitMs, progressed: true };
    refreshedAt = performance.now();
    noteChecked();
    await kept.refreshEverything();
    void retryFailed();
    return 'done';
  }, signal);

  /** For a device that lacks what it should hold. The pill would say Synced for as long as the gap lasted. */
  function refreshAtOnce() {
    refreshedAt = -Infinity;
    void refreshEverything();
  }
  // 9. While storage was failing, some answers were not even offered to it.
  const retryFailed = retryBacklog({ onStorageBack: refreshAtOnce }, signal);

  let lastEpoch = storageEpoch();
  /** Asks who the user is: it shows whether the server answers, and whether their rights still hold. */
  const checkAccount = persistentJob(async () => {
    try {
      await reloadAccount();
      // 9. The browser may clear its storage under an open page.
      const before = lastEpoch;
      lastEpoch = storageEpoch();
      if ((await before) !== (await lastEpoch)) refreshAtOnce();
    } catch (error) {
      // The second comes of a demand that arose between two of its calls. The next try hears of it.
      if (isTransient(error) || (error instanceof ApiError && needsOwner(error))) throw error;
      if (error instanceof ApiError) onRefused(error);
    }
    return 'done';
  }, signal);
  const checkEverything = () => checkAccount().then(refreshEverything);

  let changesAskedAt = -Infinity;
  const checkBesideUpload = persistentJob(async () => {
    // The upload finds out by itself when the server is back.
    if (!isUploading() || reachability.isOffline()) return 'done';
    const now = performance.now();
    const waitMs = Math.max(changesAskedAt, refreshedAt) + uploadGapsMs.changes - now;
    if (waitMs > 0) return { notBeforeMs: waitMs, progressed: true };
    changesAskedAt = now;
    await (now > refreshedAt + uploadGapsMs.everything ? checkEverything() : kept.refreshChanged());
    return 'done';
  }, signal);

  let isCheckOwed = false;
  const unlessUploading = (check: () => Promise<void>) => () => {
    if (!isUploading()) return check();
    isCheckOwed = true;
    return checkBesideUpload();
  };
  const checkLink = unlessUploading(checkAccount);
  const catchUp = unlessUploading(checkEverything);

  const afterPushes = batchPushes(() => kept.afterLongQueue(), signal);
  const wakeLive = startLive(
    {
      sources,
      recheckAccount: () => void checkAccount(),
      onLost: () => void checkLink(),
      // 2
      onConnect() {
        void catchUp();
        reloadBrand();
      },
      // 3
      onChange(resource) {
        if (resource === 'brand') return reloadBrand();
        const heardAt = Date.now();
        for (const list of [resource, ...followersOf(resource)])
          afterPushes(list, () => kept.refreshCollection(list, heardAt));
      },
      onDictionaryChange(code) {
        if (serverHas('sync')) afterPushes(`terms ${code}`, () => reloadDictionary(code));
        else void reloadDictionary(code);
      },
      onLogEntry: () => void followLog(),
    },
    signal,
  );

  // 4
  pollWhileNotLive(
    {
      checkAccount: checkLink,
      checkLists: unlessUploading(() => kept.refreshChanged()),
      checkEverything: catchUp,
    },
    signal,
  );

  let lastConfirmation = 0;
  const followConfirmed = coalesce(async () => {
    await kept.afterLongQueue();
    if (signal.aborted) return;
    const fresh = device.getState().confirmed.filter(({ confirmation }) => confirmation > lastConfirmation);
    lastConfirmation = fresh.at(-1)?.confirmation ?? lastConfirmation;
    const kinds = new Map(fresh.map((change) => [JSON.stringify([change.resource, change.context]), change]));
    await Promise.all([...kinds.values()].map(reloadAfter));
    await kept.refreshFormReads(fresh.map(({ resource }) => resource));
  });

  let offlineTimer: ReturnType<typeof setTimeout> | undefined;
  const stops = [
    reachability.store.subscribe((now, before) => {
      if (before.successes === 0 && now.successes > 0) void kept.send();
      if (now.offlineSince === before.offlineSince) return;
      clearTimeout(offlineTimer);
      // Offline too: that holds the outbox back, and asks the worker to send it later.
      void kept.send();
      if (now.offlineSince !== null) {
        offlineTimer = setTimeout(() => void checkLink(), 1000);
        return;
      }
      // 5
      void finishSignOuts();
      if (isUploading()) return void catchUp();
      void refreshEverything();
      checkForUpdate();
    }),

    // 7. By now, `fetchAccount` has wiped what the user may no longer see.
    useSession.subscribe(({ me }, before) => {
      if (signal.aborted || me.rightsVersion === before.me.rightsVersion) return;
      rights.abort();
      rights = new AbortController();
      kept = keep();
      lastEpoch = storageEpoch();
      void queryClient.resetQueries();
      refreshAtOnce();
    }),

    // 8
    sources.subscribe(() => void kept.refreshSources()),

    // 10
    device.subscribe((now, before) => {
      if (now.confirmed !== before.confirmed) void followConfirmed();
    }),

    // In the same turn as the last file goes, or the pill would say Synced meanwhile.
    device.subscribe(() => {
      if (!isCheckOwed || isUploading()) return;
      isCheckOwed = false;
      refreshAtOnce();
      void checkAccount();
    }),
  ];

  // 6
  async function tryNow() {
    wakeLive();
    await checkAccount();
    if (!reachability.isOffline()) await Promise.all([kept.send(), refreshEverything()]);
  }
  addEventListener('online', () => void tryNow(), { signal });
  document.addEventListener('visibilitychange', () => document.hidden || void tryNow(), { signal });

  addEventListener('offline', () => void checkAccount(), { signal });
  signal.addEventListener('abort', () => {
    clearTimeout(offlineTimer);
    for (const stop of stops) stop();
    rights.abort();
  });

  // 1 is the caller's to begin.
  return { ready: kept.ready, refreshEverything, checkAccount, tryNow };
}
