import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { id, idParams, instant, nothing, requiredText } from './fields';
import { listQuery, pageOf } from './lists';
import { problem } from './problem';

const apiKey = z.object({
  id: z.string(),
  name: z.string(),
  /** The key's last four characters, to match it with a script's. */
  ending: z.string(),
  /** Both are null once the role of an expired key has been deleted. */
  roleId: z.nullable(z.string()),
  roleName: z.nullable(z.string()),
  makerId: z.string(),
  makerName: z.string(),
  /** A `limited` key works, but its maker now lacks some of its role's rights, and so does it. */
  state: z.enum(['active', 'limited', 'expired', 'role-disabled', 'maker-disabled']),
  createTime: instant,
  expiresAt: z.nullable(instant),
  /** To the minute. */
  lastUsedAt: z.nullable(instant),
  /** Its maker holds rights that the caller lacks, so the caller cannot revoke it. */
  stronger: z.boolean(),
});
export type ApiKey = z.output<typeof apiKey>;

export const apiKeySorts = ['name', 'createTime', 'expiresAt', 'lastUsedAt'] as const;

/** Unsorted, the newest come first. `keywords` searches the name and the maker. */
const apiKeyQuery = z.object(listQuery(apiKeySorts));
export type ApiKeyQuery = z.output<typeof apiKeyQuery>;

export const apiKeyForm = z.object({
  name: requiredText(50),
  roleId: id,
  /** Without it the key lasts until it is revoked. */
  expiresAt: z.nullish(z.iso.datetime({ offset: true, ...problem('instant') })),
});
export type ApiKeyForm = z.output<typeof apiKeyForm>;

export const apiKeyApi = {
  /** The caller's own keys, and those whose makers are in their data scope. */
  page: {
    method: 'GET',
    path: '/api-keys/page',
    access: 'sys:api-key:query',
    feature: 'api-keys',
    query: apiKeyQuery,
    result: pageOf(apiKey),
  },
  /** This answer is the only place where `key` ever stands. */
  create: {
    method: 'POST',
    path: '/api-keys',
    access: 'sys:api-key:add',
    feature: 'api-keys',
    secret: 'answer',
    body: apiKeyForm,
    result: z.object({ id: z.string(), key: z.string() }),
  },
  /** Someone else's needs `sys:api-key:delete`. */
  revoke: {
    method: 'DELETE',
    path: '/api-keys/:id',
    access: ['sys:api-key:add', 'sys:api-key:delete'],
    feature: 'api-keys',
    params: idParams,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
