import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { id, requiredText, text } from './fields';
import { limits } from './limits';

// What a browser says of itself, and what it asks for itself.

/** Made by the browser, and shown to nobody but the server. The device's id follows from it, so it survives a restore. */
const secret = z.string().check(z.minLength(32), z.maxLength(128));

export const deviceName = requiredText(60);

const count = z.int().check(z.gte(0));

/** 32 bytes in Base64. */
const key = z.string().check(z.regex(/^[\d+/A-Za-z]{43}=$/));

/** Changes and files of one person. The times are those of the oldest, by the device's clock as it reads now. */
const work = z.object({
  unsent: count,
  unsentSince: z.nullable(count),
  parked: count,
  parkedSince: z.nullable(count),
});
export type Work = z.output<typeof work>;

const report = z.object({
  secret,
  release: text(40),
  /** The device's clock, in milliseconds, as is `lastSyncAt`. The server works out its error. */
  deviceTime: count,
  /** When it last had everything sent and every list read. */
  lastSyncAt: z.nullable(count),
  /** Null where the browser does not say. */
  persistent: z.nullable(z.boolean()),
  usedBytes: z.nullable(count),
  quotaBytes: z.nullable(count),
  /** Everyone who has work on it and, if it is shared, everyone who is enrolled. */
  people: z
    .array(z.extend(work, { userId: id, keyId: z.optional(id) }))
    .check(z.maxLength(limits.peopleOnDevice)),
  /** Of a shared device: proof that it was made so, for a server that has gone back to a time before that. */
  sharing: z.optional(z.object({ grant: text(500), name: deviceName })),
  /** Only from a key's own session: no parcel up to this number is to be run any more. */
  voided: z.optional(z.object({ keyId: id, through: count })),
  /** A device that is being retired has delivered everything, and wipes itself once this is answered. */
  isWiping: z.optional(z.boolean()),
});
export type Report = z.output<typeof report>;

const standing = z.object({
  id: z.string(),
  name: z.string(),
  /** `unknown`: nobody who is signed in has reported from it yet. */
  state: z.enum(['active', 'retiring', 'retired', 'lost', 'unknown']),
  idleLockMinutes: z.number(),
  /**
   * Those of the report's keys that can no longer write. The server has their people's data keys. A key that it
   * has never heard of is not listed.
   */
  ended: z.array(z.object({ keyId: z.string(), isRemoved: z.boolean() })),
});
export type Standing = z.output<typeof standing>;

const contact = { method: 'POST', feature: 'devices' } as const;

export const deviceContactApi = {
  /** Also registers the device, and notes that the caller's session is on it. */
  report: { ...contact, path: '/device/report', access: 'account', body: report, result: standing },
  /** From a lock screen, a sign-in page or the worker. Only a device that the server knows is heard. */
  reportLocked: {
    ...contact,
    path: '/device/locked-report',
    access: 'public',
    body: report,
    result: standing,
  },

  /** Marks the calling browser as shared. */
  share: {
    ...contact,
    path: '/device/share',
    access: 'sys:device:edit',
    secret: 'request',
    body: z.object({ secret, name: deviceName }),
    result: z.object({ grant: z.string(), name: z.string(), idleLockMinutes: z.number() }),
  },
  /** Makes it personal again. Every sealing key on it ends, and every session but the caller's. */
  unshare: {
    ...contact,
    path: '/device/unshare',
    access: 'sys:device:edit',
    secret: 'request',
    body: z.object({ secret }),
    result: z.null(),
  },

  /**
   * Gives the caller their keys on a shared device. The data key is the one that the server has kept for them there,
   * or a new one; one that is sent takes its place. The sealing key is this session's, and a repeat gives the same.
   */
  enrol: {
    ...contact,
    path: '/device/enrol',
    access: 'signed-in',
    secret: 'answer',
    body: z.object({ secret, dataKey: z.optional(key) }),
    result: z.object({ dataKey: key, keyId: z.string(), sealingKey: key }),
  },
} as const satisfies Record<string, Endpoint>;
