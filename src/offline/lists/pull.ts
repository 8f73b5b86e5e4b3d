import { codes } from '#contract/codes';
import { limits } from '#contract/limits';
import type { Changes } from '#contract/sync';
import type { Client } from '@/api/create-client';
import { ApiError, Unreachable } from '@/api/errors';
import type { Lock } from '@/api/lock';
import type { Identified } from '../overlay';
import type { Head } from './head';
import { isTooLarge, type SnapshotStore } from './snapshot-store';

const fewestRows = 25;
/** Tabs that hear of the same change ask within this time of each other. */
const sharedWithinMs = 10_000;

/** Whether a request that began after `askedAt` has already been stored, by this tab or another. */
function isCurrent(head: Head | undefined, askedAt: number) {
  // A time in the future means that the clock was set back, and proves nothing.
  if (!head || head.at > Date.now()) return false;
  // Nor does a comparison with an old `askedAt`: the clock may have been set forward since.
  return head.state !== 'partial' && head.at > askedAt && Date.now() - askedAt < sharedWithinMs;
}

/** Resolves once the device has this version of a collection's record type, or a later one. */
export type EnsureType = (resource: string, version: number) => Promise<void>;

type Progress = 'done' | 'more';

/**
 * Returns the function that brings one snapshot up to what the server had at `askedAt`, or later, unless that takes
 * more than `mostPages`. `signal` cuts off a download under way, which holds the snapshot's lock against other tabs.
 */
export function createPull(
  snapshots: SnapshotStore,
  client: Client,
  lock: Lock,
  signal?: AbortSignal,
  ensureType?: EnsureType,
) {
  // A link that keeps being cut may never carry a full page, so pages shrink until they get through.
  let limit: number = limits.syncRows;
  /** The lists for which this tab has looked for a copy of release 2.0.0. */
  const checked = new Set<string>();

  async function pullPage(resource: string, askedAt: number): Promise<Progress> {
    const from = await snapshots.beginSync(resource);
    if (!from.epoch) throw new Error('The device holds reads for nobody');
    if (from.head?.isOldFormat || (from.hasOldCopy && !checked.has(resource))) {
      await snapshots.convertOldCopy(resource);
      checked.add(resource);
      return 'more';
    }
    checked.add(resource);
    if (isCurrent(from.head, askedAt)) return 'done';

    // Of a list that was too large, the size is all that is wanted.
    const rows = from.head?.state === 'too-large' ? 1 : limit;
    const query = new URLSearchParams({ cursor: from.head?.cursor ?? '', limit: String(rows) });
    try {
      const path = `/sync/${resource}?${query.toString()}`;
      const reply = await client.send({ method: 'GET', path }, { signal });
      const page = reply.data as Changes<Identified>;
      if (page.typeVersion) await ensureType?.(resource, page.typeVersion);
      await snapshots.append(resource, from, page);
      limit = Math.min(limits.syncRows, limit + fewestRows);
      return page.more && !isTooLarge(page) ? 'more' : 'done';
    } catch (error) {
      if (error instanceof Unreachable) limit = Math.max(fewestRows, Math.floor(limit / 2));
      // The cursor is from another database, from before a restore, or of another data scope.
      if (!(error instanceof ApiError && error.code === codes.conflict && from.head)) throw error;
      await snapshots.restart(resource, from);
      return 'more';
    }
  }

  return async function pull(resource: string, askedAt: number, mostPages = Infinity) {
    let progress: Progress = 'more';
    for (let pages = 0; progress === 'more' && pages < mostPages; pages++)
      progress = await lock(`sync:${resource}`, () => pullPage(resource, askedAt));
    return progress;
  };
}
