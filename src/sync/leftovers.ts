import type { QueryKey } from '@tanstack/react-query';
import { imageUrl } from '#contract/images';
import { reachability } from '@/api/client';
import { serverHas } from '@/api/features';
import { device, storedReads } from '@/offline/device';
import { coalesce } from '@/offline/job';
import type { Snapshot } from '@/offline/replica';
import { isPage } from '@/offline/stored-reads';
import { forgetImages, storedImages } from './images/images';
import { wantedImages } from './images/keep-images';
import { isKeptCurrent, queryClient } from './queries';
import type { Source } from './source';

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
  await storedReads.forget((await storedReads.keys()).filter((key) => isAbout(key) && !isRenewed(key)));
}

/** Forgets the pages of any list that name one of these records: the log, for one, quotes them. */
async function forgetPagesNaming(ids: readonly string[]) {
  const pages = (await storedReads.list()).filter(({ key, data }) => {
    const text = isPage(key) ? JSON.stringify(data) : '';
    return ids.some((id) => text.includes(JSON.stringify(id)));
  });
  await storedReads.forget(pages.map(({ key }) => key));
  for (const { key } of pages) void queryClient.invalidateQueries({ queryKey: key, exact: true });
}

/** Forgets the images that no record, answer or unsent change on the device shows. */
async function forgetUnusedImages() {
  const stored = await storedImages();
  const wanted = wantedImages();
  let unused = stored.filter((id) => !wanted.has(id));
  if (unused.length === 0) return;

  const reads = await storedReads.list();
  const { resources, snapshots, entries } = device.getState();
  // The rows that are still to come may show any of them.
  if (resources.some((resource) => (snapshots[resource]?.head?.state ?? 'partial') === 'partial')) return;
  for (const held of [entries, reads, ...resources.map((resource) => snapshots[resource]?.rows)]) {
    const text = unused.length > 0 ? JSON.stringify(held) : '';
    unused = unused.filter((id) => !text.includes(imageUrl(id)));
  }
  await forgetImages(unused);
}

function removedFrom(before: Snapshot | undefined, now: Snapshot) {
  if (!before || before.rows === now.rows || before.head?.copy !== now.head?.copy) return [];
  const left = new Set(now.rows.map(({ id }) => id));
  return before.rows.filter(({ id }) => !left.has(id)).map(({ id }) => id);
}

/**
 * Clears the device of what its user may no longer see, whenever a record leaves a snapshot, until `signal` ends it.
 * Returns the function to call once the answers about some collections, or all, have been outdated.
 */
export function forgetLeftovers(sources: readonly Source[], signal: AbortSignal) {
  const collections: string[] = sources.flatMap(({ resource, keepExcerpt }) => (keepExcerpt ? [] : resource));
  const outdated = new Set<string>();
  const removed: string[] = [];

  const sweep = coalesce(async () => {
    const [resources, ids] = [[...outdated], removed.splice(0)];
    outdated.clear();
    if (!signal.aborted) await forgetOutdatedReads(resources);
    if (!signal.aborted && ids.length > 0) await forgetPagesNaming(ids);
    if (!signal.aborted) await forgetUnusedImages();
  });

  const unsubscribe = device.subscribe((now, before) => {
    const ids = Object.entries(now.snapshots).flatMap(([resource, snapshot]) =>
      removedFrom(before.snapshots[resource], snapshot),
    );
    if (ids.length === 0) return;
    removed.push(...ids);
    void sweep();
  });
  signal.addEventListener('abort', unsubscribe);

  return async (resources: readonly string[] = collections) => {
    // Offline, and with another vendor's server, the last answers are all that the device has.
    if (reachability.isOffline() || !serverHas('sync')) return;
    for (const resource of resources) if (collections.includes(resource)) outdated.add(resource);
    await sweep();
  };
}
