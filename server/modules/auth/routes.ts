import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { open } from '../../http/route';
import { Refusal } from '../../refusal';
import type { Channels } from '../codes/channels';
import { isCaptchaRequired, issueCaptcha } from './captcha';
import type { Passwords } from './passwords';
import { endSessions, liveSession, rotate, sessionLock, tokensFor } from './sessions';
import { signIn } from './sign-in';
import { bearerToken, type Signer } from './tokens';

export const authRoutes = (signer: Signer, passwords: Passwords, channels: Channels) => [
  open(authApi.captcha, async ({ db, now, origin }) => ({
    ...(await issueCaptcha(db, now)),
    required: await isCaptchaRequired(db, now, origin.address),
    passwordRecovery: Boolean(channels.EMAIL),
  })),

  open(authApi.login, async (call) => tokensFor(signer, await signIn(call, passwords), call.now)),

  open(authApi.refresh, async ({ body, now, transact }) => {
    const claims = signer.read('refresh', body.refreshToken);
    // Refused outside the transaction, so that ending a stolen session is not rolled back.
    const successor = claims && (await transact(sessionLock(claims.sessionId), (tx) => rotate(tx, claims)));
    if (successor) return tokensFor(signer, successor, now);
    throw new Refusal(401, codes.refreshTokenInvalid, {
      en: 'Login expired, please log in again',
      zh: '登录已过期，请重新登录',
    });
  }),

  open(authApi.logout, async ({ body, authorization, transact }) => {
    // A sign-out token wins: a device may send it after someone else has signed in there.
    // An access token does even when expired, since ending a session harms nobody.
    const claims = body.signOutToken
      ? signer.read('sign-out', body.signOutToken)
      : signer.read('access', bearerToken(authorization));
    if (!claims) return null;

    await transact(sessionLock(claims.sessionId), async (tx) => {
      const user = await liveSession(tx.db, claims.sessionId, tx.now);
      await endSessions(tx, (session) => session('id', '=', claims.sessionId));
      if (user) tx.audit({ recordId: claims.sessionId, user });
    });
    return null;
  }),
];
