import * as z from 'zod/mini';
import { batchable, readsInBatch } from './batchable';
import type { Endpoint } from './endpoint';
import { limits } from './limits';
import { idempotencyKey } from './receipts';

const verdict = z.object({
  status: z.number(),
  code: z.string(),
  data: z.unknown(),
  msg: z.string(),
  /** In seconds, as the header of that name. */
  retryAfter: z.optional(z.number()),
});
export type Verdict = z.output<typeof verdict>;

export const batchedChange = z.object({
  method: z.enum(['POST', 'PUT', 'PATCH', 'DELETE']),
  /** Below the base path, with its query. */
  path: z.string().check(z.maxLength(8000), z.regex(/^\/[!-~]*$/)),
  /** JSON as text, because a receipt is for the body's very bytes. */
  body: z.optional(z.string()),
  key: idempotencyKey,
  madeAt: z.optional(z.iso.datetime({ offset: true })),
  language: z.optional(z.enum(['en', 'zh-cn'])),
  /**
   * Whether the later changes are tried if this one is refused; by default they are not. `continueUnlessAgreed`
   * stops at a conflict that has only agreed fields, after which a caller will send the rest of the edit again.
   */
  onRefusal: z.optional(z.enum(['stop', 'continue', 'continueUnlessAgreed'])),
});
export type BatchedChange = z.output<typeof batchedChange>;

export const batchApi = {
  /** Several reads in one request. Each is checked and answered as if it had come alone. */
  read: {
    method: 'GET',
    path: '/batch',
    access: 'signed-in',
    query: z.object({
      paths: z.array(z.string().check(z.maxLength(500), z.regex(batchable))).check(z.maxLength(readsInBatch)),
    }),
    result: z.array(verdict),
  },
  /** Several writes, one after another, each as if it had come alone. Those without a verdict were not tried. */
  write: {
    method: 'POST',
    path: '/batch',
    access: 'signed-in',
    body: z.object({ changes: z.array(batchedChange).check(z.maxLength(limits.changesInBatch)) }),
    result: z.array(verdict),
  },
} as const satisfies Record<string, Endpoint>;
