import { reachability } from '@/api/client';
import { ApiError, isTransient } from '@/api/errors';
import { isOffered, serverHas } from '@/api/features';
import { storedReads } from '@/offline/device';
import { checkForUpdate } from '@/offline/installation';
import { persistentJob } from '@/offline/job';
import { useSession } from '@/session/session';
import { finishSignOuts } from '@/session/sign-in';
import { followLog } from './follow-log';
import { keepFresh } from './freshness';
import { startLive } from './live';
import { noteChecked, pollWhileNotLive } from './polling';
import { queryClient } from './queries';
import { retryBacklog } from './retry-backlog';
import type { Sources } from './source';

/** A link that keeps dropping must not have everything read again at each return. */
const revalidateGapMs = 2000;

/** Changes whenever the device's storage is wiped. */
const storageEpoch = async () => (await storedReads.ticket()).epoch;

interface Wiring {
  sources: Sources;
  reloadAccount: () => Promise<void>;
  /** The server has refused to say who the user is. */
  onRefused: (error: ApiError) => void;
  signal: AbortSignal;
}

/** Watches for the server coming and going, and catches up whenever something may have been missed. */
export function connect({ sources: known, reloadAccount, onRefused, signal }: Wiring) {
  const sources = () => known.getState().filter(isOffered);
  // What is kept depends on the user's rights, so it starts again when they change.
  let rights = new AbortController();
  const startKeeping = () => keepFresh(sources(), () => void probe(), rights.signal);
  let fresh = startKeeping();

  let revalidatedAt = -Infinity;
  const revalidate = persistentJob(async () => {
    const waitMs = revalidatedAt + revalidateGapMs - performance.now();
    if (waitMs > 0) return { notBeforeMs: waitMs, progressed: true };
    revalidatedAt = performance.now();
    noteChecked();
    await fresh.revalidate();
    void retryFailed();
    return 'done';
  }, signal);
  /** For a device that lacks what it should hold. The pill would say Synced for as long as the gap lasted. */
  function storeAgain() {
    revalidatedAt = -Infinity;
    void revalidate();
  }
  // While storage was failing, some answers were not even offered to it.
  const retryFailed = retryBacklog({ onStorageBack: storeAgain }, signal);

  let lastEpoch = storageEpoch();
  /** The browser may clear its storage under an open page, and then everything has to be stored again. */
  async function noticeWipe() {
    const before = lastEpoch;
    lastEpoch = storageEpoch();
    if ((await before) !== (await lastEpoch)) storeAgain();
  }

  /** Asks who the user is: it shows whether the server answers, and whether their rights still hold. */
  const probe = persistentJob(async () => {
    try {
      await reloadAccount();
      await noticeWipe();
    } catch (error) {
      if (isTransient(error)) throw error;
      if (error instanceof ApiError) onRefused(error);
    }
    return 'done';
  }, signal);

  const wake = startLive(
    {
      handlers: {
        ...Object.fromEntries(sources().flatMap(({ live = {} }) => Object.entries(live))),
        ...(serverHas('live-log') && { '/topic/log': () => void followLog() }),
      },
      onChange: (resource) => fresh.onChange(resource),
      onDictionaryChange: (code) => fresh.onDictionaryChange(code),
      onDoubt: () => void probe(),
      onConnect: () => void probe().then(revalidate),
    },
    signal,
  );

  pollWhileNotLive(
    {
      probe,
      checkLists: () => fresh.poll(),
      checkEverything: () => probe().then(revalidate),
    },
    signal,
  );

  let probeTimer: ReturnType<typeof setTimeout> | undefined;
  const stops = [
    reachability.store.subscribe((now, before) => {
      if (before.successes === 0 && now.successes > 0) void fresh.send();
      if (now.offlineSince === before.offlineSince) return;
      clearTimeout(probeTimer);
      // Offline too: that holds the outbox back, and asks the worker to send it later.
      void fresh.send();
      if (now.offlineSince !== null) {
        probeTimer = setTimeout(() => void probe(), 1000);
        return;
      }
      void revalidate();
      finishSignOuts();
      checkForUpdate();
    }),

    known.subscribe(() => {
      rights.abort();
      rights = new AbortController();
      fresh = startKeeping();
      void revalidate();
    }),

    useSession.subscribe(({ me }, before) => {
      if (signal.aborted || me.rightsVersion === before.me.rightsVersion) return;
      rights.abort();
      rights = new AbortController();
      fresh = startKeeping();
      lastEpoch = storageEpoch();
      void queryClient.resetQueries();
      void revalidate();
    }),
  ];

  async function tryNow() {
    wake();
    await probe();
    if (!reachability.isOffline()) await Promise.all([fresh.send(), revalidate()]);
  }

  addEventListener('online', () => void tryNow(), { signal });
  addEventListener('offline', () => void probe(), { signal });
  document.addEventListener('visibilitychange', () => document.hidden || void tryNow(), { signal });
  signal.addEventListener('abort', () => {
    clearTimeout(probeTimer);
    for (const stop of stops) stop();
    rights.abort();
  });

  void revalidate();
  return { ready: fresh.ready, probe, tryNow };
}
