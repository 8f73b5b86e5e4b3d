import { client } from '@/api/client';
import { serverHas } from '@/api/features';
import { device, noteExcerpt, startSyncer, syncer } from '@/offline/device';
import type { Change } from '@/offline/entry';
import { coalesce } from '@/offline/job';
import { can } from '@/session/can';
import { useSession } from '@/session/session';
import { prefetchDictionaries, reloadDictionary } from './dictionaries';
import { keepUserAvatars } from './images/avatars';
import { keepImages } from './images/keep-images';
import { forgetLeftovers } from './leftovers';
import { optionListsFor } from './option-lists';
import { queryClient } from './queries';
import type { Source } from './source';

/**
 * Waits for the other pushes of the same write, which the server holds back for 200 ms. The random part spreads
 * the devices that hear them, and lets the first of a device's tabs sync for them all.
 */
const pushDelayMs = () => 300 + Math.random() * 400;

/** Reloads what a write by this device has outdated, without counting on a push. */
export function reloadAfter({ resource, context }: Pick<Change, 'resource' | 'context'>) {
  if (typeof context.dictCode === 'string') void reloadDictionary(context.dictCode);
  return queryClient.invalidateQueries({ queryKey: [resource] });
}

/** Keeps everything that the user's present rights let them read on the device, until `signal` ends it. */
export function keepFresh(sources: readonly Source[], onDoubt: () => void, signal: AbortSignal) {
  const listed = sources.filter(({ perm }) => !perm || can(perm));
  const resources = serverHas('sync')
    ? [
        ...listed.flatMap(({ resource, keepExcerpt, single }) => (keepExcerpt || single ? [] : resource)),
        ...optionListsFor(listed),
      ]
    : [];
  const { userId, nickname } = useSession.getState().me;
  const ready = startSyncer({ owner: userId, ownerName: nickname, resources, signal, onDoubt });
  const { send, refresh, afterLongQueue } = syncer();
  const recheckImages = keepImages(listed, signal);
  keepUserAvatars(signal);
  const forgetOutdated = forgetLeftovers(sources, signal);

  const excerpts = listed.flatMap(({ resource, keepExcerpt }) => {
    if (!keepExcerpt) return [];
    noteExcerpt(resource, null);
    return { resource, refetch: keepExcerpt(signal) };
  });
  const reads = [...new Set(listed.flatMap((source) => source.formReads ?? [])), ...excerpts];
  const reloadReads = (outdated: (resource: string) => boolean) =>
    Promise.all(reads.filter(({ resource }) => outdated(resource)).map((read) => read.refetch()));

  let handled = 0;
  const followConfirmed = coalesce(async () => {
    await afterLongQueue();
    if (signal.aborted) return;
    const fresh = device.getState().confirmed.filter(({ confirmation }) => confirmation > handled);
    handled = fresh.at(-1)?.confirmation ?? handled;
    const kinds = new Map(fresh.map((change) => [JSON.stringify([change.resource, change.context]), change]));
    await Promise.all([...kinds.values()].map(reloadAfter));
    await reloadReads((resource) => fresh.some((change) => change.resource === resource));
  });
  const unsubscribe = device.subscribe((now, before) => {
    if (now.confirmed !== before.confirmed) void followConfirmed();
  });
  signal.addEventListener('abort', unsubscribe);

  const reloads = new Map<string, () => void>();
  /** Makes the reads that one write calls for in one request. */
  function catchUp(key: string, reload: () => void) {
    const isFirst = reloads.size === 0;
    reloads.set(key, reload);
    if (!isFirst) return;
    setTimeout(() => void afterLongQueue().then(reloadTogether), pushDelayMs());
  }

  function reloadTogether() {
    if (signal.aborted) return;
    client.gather();
    for (const next of reloads.values()) next();
    reloads.clear();
  }

  const rereadFrom = (resource: string) =>
    Promise.all([
      queryClient.invalidateQueries({ queryKey: [resource] }),
      reloadReads((other) => other === resource),
    ]);

  return {
    ready,
    send,

    /** Somebody has changed this collection. */
    onChange(resource: string) {
      const heardAt = Date.now();
      catchUp(resource, () => {
        void Promise.all([refresh([resource], heardAt), rereadFrom(resource)]).then(() =>
          forgetOutdated([resource]),
        );
      });
    },

    onDictionaryChange(code: string) {
      if (serverHas('sync')) catchUp(`terms ${code}`, () => void reloadDictionary(code));
      else void reloadDictionary(code);
    },

    /** Asks what has changed, in as few requests as may be, for a tab that would not hear of it. */
    async poll() {
      // Another vendor's server has nothing to ask, and no call for several reads at once.
      if (!serverHas('sync')) return;
      const before = device.getState().snapshots;
      client.gather();
      await Promise.all([refresh(), ...excerpts.map(({ refetch }) => refetch())]);
      const { snapshots } = device.getState();
      const changed = resources.filter((resource) => snapshots[resource]?.rows !== before[resource]?.rows);
      if (changed.length === 0 || signal.aborted) return;
      await Promise.all(changed.map(rereadFrom));
      await forgetOutdated(changed);
    },

    /** Anything may have changed. */
    async revalidate() {
      // A change that has been sent cannot be undone, so none is spent on finding out whether the server is there.
      if (client.reachability.store.getState().successes > 0) void send();
      const pulling = refresh();
      void recheckImages();
      await Promise.all([
        queryClient.invalidateQueries(
          { predicate: ({ queryKey }) => queryKey[0] !== 'terms' },
          { cancelRefetch: false },
        ),
        reloadReads(() => true),
        prefetchDictionaries(),
      ]);
      void pulling.then(() => forgetOutdated());
    },
  };
}
