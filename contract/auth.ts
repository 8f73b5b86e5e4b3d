import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { currentPassword, nothing, oneTimeCode, optional, requiredText, text, typedUsername } from './fields';

const tokens = z.object({
  tokenType: z.string(),
  accessToken: z.string(),
  refreshToken: z.string(),
  /** Seconds. */
  expiresIn: z.number(),
  /** Can do nothing but end this session, so a device that signs out offline may keep it. */
  signOutToken: z.optional(z.string()),
});
export type Tokens = z.output<typeof tokens>;

export const authApi = {
  captcha: {
    method: 'GET',
    path: '/auth/captcha',
    access: 'public',
    result: z.object({
      captchaKey: z.string(),
      captchaBase64: z.string(),
      required: z.optional(z.boolean()),
      /** Whether a password can be set by email code. Other servers of this API have no such call. */
      passwordRecovery: z.optional(z.boolean()),
      /** The single sign-on provider, if there is one. */
      singleSignOn: z.optional(z.object({ label: z.string(), isPasswordForRootOnly: z.boolean() })),
    }),
  },
  login: {
    method: 'POST',
    path: '/auth/login',
    access: 'public',
    secret: 'request',
    body: z.object({
      username: typedUsername,
      password: currentPassword,
      captchaKey: optional(text(200)),
      captchaCode: optional(text(20)),
      /** A TOTP or recovery code, for an account with two-factor sign-in. */
      otp: optional(oneTimeCode),
    }),
    result: tokens,
  },
  refresh: {
    method: 'POST',
    path: '/auth/refresh-token',
    access: 'public',
    body: z.object({ refreshToken: requiredText(1000) }),
    result: tokens,
  },
  /** Ends the session named by the bearer token or by `signOutToken`. Succeeds if there is none. */
  logout: {
    method: 'DELETE',
    path: '/auth/logout',
    access: 'public',
    body: z.object({ signOutToken: z.optional(text(1000)) }),
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
