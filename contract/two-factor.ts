import * as z from 'zod/mini';
import type { Endpoint } from './endpoint';
import { currentPassword, idParams, nothing } from './fields';
import { sentCode } from './profile';

const path = '/user/totp';
const access = 'signed-in';

export const withPassword = z.object({ password: currentPassword });
const recoveryCodes = z.object({ recoveryCodes: z.array(z.string()) });

export const twoFactorApi = {
  /** Makes a secret, which counts for nothing until it is confirmed. */
  enrol: {
    method: 'POST',
    path,
    access: 'account',
    feature: 'two-factor',
    secret: 'answer',
    body: withPassword,
    result: z.object({ secret: z.string(), uri: z.string() }),
  },
  /** Turns it on, and ends the user's other sessions. */
  confirm: {
    method: 'PUT',
    path,
    access: 'account',
    feature: 'two-factor',
    secret: 'answer',
    body: z.object({ code: sentCode }),
    result: recoveryCodes,
  },
  replaceRecoveryCodes: {
    method: 'POST',
    path: `${path}/recovery-codes`,
    access,
    feature: 'two-factor',
    secret: 'answer',
    body: withPassword,
    result: recoveryCodes,
  },
  turnOff: {
    method: 'DELETE',
    path,
    access,
    feature: 'two-factor',
    secret: 'request',
    body: withPassword,
    result: nothing,
  },
  /** Someone else's. */
  clear: {
    method: 'DELETE',
    path: '/user/:id/totp',
    access: 'sys:user:reset-password',
    feature: 'two-factor',
    params: idParams,
    result: nothing,
  },
} as const satisfies Record<string, Endpoint>;
