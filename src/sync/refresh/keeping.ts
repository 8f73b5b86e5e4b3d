import { shallow } from 'zustand/shallow';
import { createStore } from 'zustand/vanilla';
import { client } from '@/api/client';
import { Unreachable } from '@/api/errors';
import { isOffered, serverHas } from '@/api/features';
import { device, noteExcerpt, startSyncer, syncer } from '@/offline/device';
import { isSamePosition } from '@/offline/lists/head';
import { useSession } from '@/session/session';
import { keepUserAvatars } from '../images/avatars';
import { keepImages, keepImagesOf } from '../images/keep-images';
import { prefetchDictionaries } from '../options/dictionaries';
import { queryClient } from '../queries';
import type { FormRead, Source, Sources } from '../source';
import { lookForLostChanges } from './after-restore';
import { listsOf, readableOf } from './kept-sources';
import { forgetLeftovers, forgetReadsOf } from './leftovers';

/** Starts what one collection keeps besides its snapshot. */
function keepExtras(source: Source) {
  const { resource, keepExcerpt } = source;
  const stopping = new AbortController();
  if (source.imagesOf)
    keepImagesOf(resource, { imagesOf: (row) => source.imagesOf?.(row) ?? [] }, stopping.signal);
  source.fetchAhead?.(stopping.signal);
  if (keepExcerpt) noteExcerpt(resource, null);
  const excerpt: FormRead | undefined = keepExcerpt && { resource, refetch: keepExcerpt(stopping.signal) };
  return {
    excerpt,
    stop: () => {
      stopping.abort();
      if (keepExcerpt) noteExcerpt(resource, undefined);
    },
  };
}

export type Keeping = ReturnType<typeof startKeeping>;

/**
 * Keeps on the device everything that the user's present rights let them read, until `signal` ends it. It offers the
 * ways to refresh that. When each is used is decided in when-to-refresh.ts.
 */
export function startKeeping(sources: Sources, recheckAccount: () => Promise<unknown>, signal: AbortSignal) {
  const offered = () => sources.getState().filter(isOffered);
  const lists = () => (serverHas('sync') ? listsOf(offered()) : []);
  const resources = createStore<readonly string[]>(lists);
  const { userId, nickname } = useSession.getState().me;
  const versionOf = (resource: string) =>
    sources.getState().find((one) => one.resource === resource)?.version ?? 0;
  const ready = startSyncer({
    owner: userId,
    ownerName: nickname,
    resources,
    signal,
    recheckAccount: () => void recheckAccount(),
    async ensureType(resource, version) {
      if (versionOf(resource) < version) await recheckAccount();
      if (versionOf(resource) < version) throw new Unreachable('The newer type has not arrived');
    },
  });
  const { send, refresh, afterLongQueue } = syncer();
  const recheckImages = keepImages(signal);
  keepUserAvatars(signal);
  const forgetOutdated = forgetLeftovers(sources, signal);

  const running = new Map<Source, ReturnType<typeof keepExtras>>();
  const excerpts = () => [...running.values()].flatMap(({ excerpt }) => excerpt ?? []);
  const reads = () => [
    ...new Set([...running.keys()].flatMap(({ formReads = [] }) => formReads)),
    ...excerpts(),
  ];
  const refetchAll = (some: readonly FormRead[]) => Promise.all(some.map((read) => read.refetch()));

  /** Starts and stops with the collections, and leaves alone those that have not changed. */
  function followSources() {
    const readable = readableOf(offered());
    for (const [source, { stop }] of running) {
      if (readable.includes(source)) continue;
      stop();
      running.delete(source);
      if (!readable.some(({ resource }) => resource === source.resource)) void forgetReadsOf(source.resource);
    }
    for (const source of readable) if (!running.has(source)) running.set(source, keepExtras(source));
    // The syncer downloads a list that is added, and drops one that is removed.
    if (!shallow(lists(), resources.getState())) resources.setState(lists(), true);
  }
  followSources();
  signal.addEventListener('abort', () => {
    for (const { stop } of running.values()) stop();
  });

  /** Reads again the forms' options, and the excerpts, that come from these collections. */
  const refreshFormReads = (which: readonly string[]) =>
    refetchAll(reads().filter(({ resource }) => which.includes(resource)));

  const refreshReads = (resource: string) =>
    Promise.all([queryClient.invalidateQueries({ queryKey: [resource] }), refreshFormReads([resource])]);

  return {
    ready,
    send,
    afterLongQueue,
    refreshFormReads,

    /** Takes up the collections as they are now, and fetches what new ones need. */
    async refreshSources() {
      const before = reads();
      followSources();
      await refetchAll(reads().filter((read) => !before.includes(read)));
    },

    /** Brings a collection's snapshot, and every answer about it, up to what the server had at `askedAt`. */
    async refreshCollection(resource: string, askedAt: number) {
      await Promise.all([refresh([resource], askedAt), refreshReads(resource)]);
      await forgetOutdated([resource]);
    },

    /** Asks what has changed, in as few requests as may be, and reads again only the answers about that. */
    async refreshChanged() {
      // Another vendor's server has nothing to ask, and no call for several reads at once.
      if (!serverHas('sync')) return;
      const before = device.getState().heads;
      client.gather();
      await Promise.all([refresh(), refetchAll(excerpts())]);
      const { heads } = device.getState();
      // A list that is too large has no position to compare, so it counts as changed each time.
      const changed = resources
        .getState()
        .filter((resource) => !isSamePosition(heads[resource], before[resource]));
      if (changed.length === 0 || signal.aborted) return;
      await Promise.all(changed.map(refreshReads));
      await forgetOutdated(changed);
    },

    /** For when anything may have changed. */
    async refreshEverything() {
      // A change that has been sent cannot be undone, so none is spent on finding out whether the server is there.
      if (client.reachability.store.getState().successes > 0) void send();
      const pulling = refresh();
      void recheckImages();
      // A restore always shows as a break in contact, or a new session, and either leads here.
      void lookForLostChanges(userId);
      await Promise.all([
        queryClient.invalidateQueries(
          { predicate: ({ queryKey }) => queryKey[0] !== 'terms' },
          { cancelRefetch: false },
        ),
        refetchAll(reads()),
        prefetchDictionaries(),
      ]);
      void pulling.then(() => forgetOutdated());
    },
  };
}
