import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { newPassword, nothing, typedUsername as username } from './fields';
import { sentCode } from './profile';

/** A forgotten or first password. Both calls answer alike whether or not the account exists. */
export const recoveryApi = {
  forgot: {
    method: 'POST',
    path: '/auth/password/forgot',
    access: 'public',
    body: z.object({ username }),
    result: nothing,
  },
  /** Ends the user's sessions. Two-factor sign-in stays on. */
  reset: {
    method: 'POST',
    path: '/auth/password/reset',
    access: 'public',
    secret: 'request',
    body: z.object({ username, code: sentCode, newPassword }),
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
