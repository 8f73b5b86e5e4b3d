import type { Permission } from '#contract/permissions';
import type { Resource } from '#contract/sync';
import type { LiveHandlers } from '@/api/live';

/** What the session needs to know of a collection to have it ready offline. */
export interface Source {
  resource: Resource;
  /** The permission to list it, unless everyone may. */
  perm?: Permission;
  /** What it listens to, besides the changes that keep its snapshot current. */
  live?: LiveHandlers;
  /** What its form needs besides the row, so that it opens offline on a page never visited. */
  formReads?: readonly FormRead[];
}

export interface FormRead {
  /** The resource whose changes outdate it. */
  resource: string;
  refetch: () => Promise<void>;
}
