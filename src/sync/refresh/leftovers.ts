import type { QueryKey } from '@tanstack/react-query';
import { reachability } from '@/api/client';
import { serverHas } from '@/api/features';
import { backlog } from '@/offline/backlog';
import { device, snapshots, storedReads } from '@/offline/device';
import { coalesce } from '@/offline/job';
import type { Position } from '@/offline/lists/head';
import { removedAfter } from '@/offline/lists/read-log';
import { isOfRecord, isPage } from '@/offline/stored-reads';
import { storedImages } from '../images/images';
import { isKeptCurrent, queryClient } from '../queries';
import type { Sources } from '../source';

// A snapshot is told when a record is deleted, revoked or moved out of the user's sight. A stored answer or an
// image is not, and would keep it for good.

/** Whether a stored answer is current, or is about to be read again. */
function isRenewed(queryKey: QueryKey) {
  const query = queryClient.getQueryCache().find({ queryKey, exact: true });
  return isKeptCurrent(queryKey) || (query !== undefined && (query.isActive() || !query.state.isInvalidated));
}

/** Forgets the answers about these collections that have been outdated, and that nothing reads again. */
async function forgetOutdatedReads(resources: readonly string[]) {
  const isAbout = (key: QueryKey) => resources.includes(String(key[0]));
  await queryClient.cancelQueries({
    type: 'inactive',
    predicate: ({ queryKey }) => isAbout(queryKey) && isPage(queryKey),
  });
  await storedReads.forget(
    (await storedReads.keys()).filter((key) => isAbout(key) && !isOfRecord(key) && !isRenewed(key)),
  );
}

/** Forgets the reads of these records, and the pages of any list that name one: the log, for one, quotes them. */
async function forgetPagesNaming(ids: readonly string[]) {
  const gone = new Set(ids);
  const names = (value: unknown): boolean =>
    typeof value === 'object' && value !== null ? Object.values(value).some(names) : gone.has(String(value));
  const pages = (await storedReads.list()).filter(({ key, data }) =>
    isPage(key) ? names(data) : isOfRecord(key) && names(key),
  );
  await storedReads.forget(pages.map(({ key }) => key));
  for (const { key } of pages) void queryClient.invalidateQueries({ queryKey: key, exact: true });
}

/** Forgets every answer about a collection that has gone. */
export async function forgetReadsOf(resource: string) {
  queryClient.removeQueries({ queryKey: [resource] });
  await storedReads.forget((await storedReads.keys()).filter(([about]) => about === resource));
}

/**
 * Clears the device of what its user may no longer see, whenever a record leaves a snapshot, until `signal` ends it.
 * Returns the function to call once the answers about some collections, or all, have been outdated.
 */
export function forgetLeftovers(sources: Sources, signal: AbortSignal) {
  const collections = (): string[] =>
    sources.getState().flatMap(({ resource, keepExcerpt }) => (keepExcerpt ? [] : resource));
  let sweepImages: (() => Promise<void>) | undefined;
  const outdated = new Set<string>();
  /** For each snapshot that has lost records, where it stood before. */
  const shrunk = new Map<string, Position>();

  /** The first screen does without its code. If that cannot be fetched now, the next sweep catches up. */
  async function forgetUnusedImages() {
    if (!sweepImages && (await storedImages()).length > 0)
      sweepImages = (await import('../images/unused-images').catch(() => undefined))?.sweepUnusedImages(
        signal,
      );
    await sweepImages?.();
  }

  async function removedIds() {
    const positions = [...shrunk];
    shrunk.clear();
    return (
      await Promise.all(positions.map(([resource, from]) => removedAfter(snapshots, resource, from)))
    ).flat();
  }

  const sweepOnce = coalesce(async () => {
    const resources = [...outdated];
    outdated.clear();
    if (!signal.aborted) await forgetOutdatedReads(resources);
    const ids = await removedIds();
    if (!signal.aborted && ids.length > 0) await forgetPagesNaming(ids);
    if (!signal.aborted) await forgetUnusedImages();
  });
  const sweep = () =>
    backlog.write('leftovers', () =>
      sweepOnce().catch((error: unknown) => signal.aborted || Promise.reject(error)),
    );

  const unsubscribe = device.subscribe((now, before) => {
    if (now.heads === before.heads) return;
    for (const [resource, from] of Object.entries(before.heads)) {
      const head = now.heads[resource];
      if (!from || head?.copy !== from.copy || head.lastRemoval <= from.last) continue;
      if (!shrunk.has(resource)) shrunk.set(resource, from);
      void sweep();
    }
  });
  signal.addEventListener('abort', unsubscribe);

  return async (resources: readonly string[] = collections()) => {
    // Offline, and with another vendor's server, the last answers are all that the device has.
    if (reachability.isOffline() || !serverHas('sync')) return;
    for (const resource of resources) if (collections().includes(resource)) outdated.add(resource);
    await sweep();
  };
}
