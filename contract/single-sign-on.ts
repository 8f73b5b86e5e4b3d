import * as z from 'zod/mini';
import { authApi } from './auth';
import type { Endpoint } from './endpoint';
import { idParams, instant, nothing, oneTimeCode, optional, requiredText } from './fields';

/**
 * Whether the person must prove themselves to the provider now, though it still knows them from before. It is asked
 * to see to that unless this is `any`, and with `required` it must also say that it has.
 */
const freshness = z.enum(['any', 'preferred', 'required']);
export type Freshness = z.output<typeof freshness>;

const comingBack = z.object({
  /** As `begin` gave it. */
  secret: requiredText(100),
  /** The query with which the provider sent the browser back. */
  answer: z.string().check(z.maxLength(8000)),
});
export type ComingBack = z.output<typeof comingBack>;

const feature = 'single-sign-on';
const ofUser = {
  path: '/user/:id/identity',
  access: 'sys:user:reset-password',
  feature,
  params: idParams,
} as const;

export const singleSignOnApi = {
  /** The browser keeps `secret` and goes to `url`. */
  begin: {
    method: 'POST',
    path: '/auth/sso/begin',
    access: 'public',
    body: z.object({ freshness: z._default(freshness, 'any') }),
    result: z.object({ url: z.string(), secret: z.string() }),
  },
  /** A repeat gets the same session, until one of its tokens is used. */
  finish: {
    method: 'POST',
    path: '/auth/sso/finish',
    access: 'public',
    secret: 'request',
    body: z.extend(comingBack, { otp: optional(oneTimeCode) }),
    result: authApi.login.result,
  },
  /** After this, the secret of a `required` visit stands in for the caller's password, in this session. */
  confirm: {
    method: 'POST',
    path: '/user/sso/confirm',
    access: 'account',
    feature,
    secret: 'request',
    body: comingBack,
    result: nothing,
  },
  /** Who a user is to the provider. Null if they are not linked. */
  identity: {
    method: 'GET',
    ...ofUser,
    result: z.nullable(z.object({ issuer: z.string(), subject: z.string(), createTime: instant })),
  },
  /** Also ends the user's sessions. */
  unlink: { method: 'DELETE', ...ofUser, result: nothing },
} as const satisfies Record<string, Endpoint>;
