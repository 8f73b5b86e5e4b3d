import type { StoreApi } from 'zustand/vanilla';
import type { Feature } from '#contract/features';
import type { Permission } from '#contract/permissions';
import type { Resource } from '#contract/sync';
import type { LiveHandlers } from '@/api/live';
import type { Fields } from '@/offline/outbox/entry';
import type { Picking } from './options/option-lists';

/** What the session needs to know of a collection to have it ready offline. */
export interface Source extends Picking {
  resource: Resource;
  /** The permission to list it, unless everyone may. */
  perm?: Permission;
  /** Whoever holds this may fill in its form, and so needs its pickers, even if they may not list it. */
  addPerm?: Permission;
  /** For records, the version of their type. */
  version?: number;
  /** Keeps fetching what some of its rows need offline, until `signal` ends it. */
  fetchAhead?(signal: AbortSignal): void;
  /** What the server must offer for it to exist at all. */
  feature?: Feature;
  /** One record, kept by its `formReads` in place of a snapshot. */
  single?: true;
  /**
   * For a collection that only grows: keeps its latest part, in place of a snapshot, until `signal` ends it.
   * Returns the function that fetches what was missed.
   */
  keepExcerpt?: (signal: AbortSignal) => () => Promise<void>;
  /** The ids of the images that a row needs offline. */
  imagesOf?(row: Fields): readonly string[];
  /** What it listens to, besides the changes that keep its snapshot current. */
  live?: LiveHandlers;
  /** What its form needs besides the row, so that it opens offline on a page never visited. */
  formReads?: readonly FormRead[];
}

/** The collections that exist just now. One that is added starts syncing; one that is removed leaves the device. */
export type Sources = Pick<StoreApi<readonly Source[]>, 'getState' | 'subscribe'>;

export interface FormRead {
  /** The resource whose changes outdate it. */
  resource: string;
  refetch: () => Promise<void>;
}
