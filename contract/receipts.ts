import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { idList } from './fields';

export const idempotencyKey = z.string().check(z.maxLength(128), z.regex(/^[ -~]+$/));

export const receiptApi = {
  /**
   * Settles a write of the caller's whose answer never came. Either it was done, or from now on it never will be:
   * should it still arrive, its key counts as used.
   */
  withdraw: {
    method: 'POST',
    path: '/requests/withdraw',
    access: 'account',
    body: z.object({ key: idempotencyKey }),
    /** `result` is what the write answered; null if it was not done, or if that held a secret or was not kept. */
    result: z.object({ done: z.boolean(), result: z.unknown() }),
  },
  /** Tells a device which of the caller's writes and uploads a restore has taken. It changes nothing. */
  missing: {
    method: 'GET',
    path: '/requests/missing',
    access: 'signed-in',
    query: z.object({ keys: z.optional(idList), files: z.optional(idList) }),
    result: z.object({
      /** Those under which no write is known to have been done. */
      keys: z.array(z.string()),
      /** The files that the caller has added to a record, and whose bytes have not all arrived. */
      awaitedFiles: z.array(z.string()),
    }),
  },
} as const satisfies Record<string, Endpoint>;
