import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { id } from './fields';
import { limits } from './limits';

// A parcel is a queued change, or a piece of a file, sealed so that anyone may carry it. sealing.ts has what is inside.

const parcel = z.object({
  /** Names the sealing key, and so the author and the device. */
  keyId: id,
  /** In Base64. */
  sealed: z.string(),
});
export type Parcel = z.output<typeof parcel>;

const delivery = z.object({
  verdict: z.enum(['done', 'later', 'needs-author']),
  /** What became of it, sealed for its author. There is none with `later`, or if the parcel could not be opened. */
  note: z.optional(z.string()),
  /** With `later`, in seconds. Without it, the parcel is out of turn: an earlier one has to come first. */
  retryAfter: z.optional(z.number()),
});
export type Delivery = z.output<typeof delivery>;

export const parcelApi = {
  /**
   * Opens each parcel in turn and runs it as its author. It stops after a `later`, or when its time is up: those
   * without an answer were not tried. The seal is the only credential.
   */
  deliver: {
    method: 'POST',
    path: '/parcels',
    access: 'public',
    feature: 'devices',
    body: z.object({ parcels: z.array(parcel).check(z.maxLength(limits.changesInBatch)) }),
    result: z.array(delivery),
  },
} as const satisfies Record<string, Endpoint>;
