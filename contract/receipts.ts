import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';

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
} as const satisfies Record<string, Endpoint>;
