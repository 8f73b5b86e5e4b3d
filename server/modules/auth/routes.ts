import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { open } from '../../http/route';
import type { Passwords } from '../../identity/passwords';
import { endSessions, liveSession, sessionLock, tokensFor } from '../../identity/sessions';
import type { SignInPolicy } from '../../identity/sign-in-policy';
import { sessionToEnd, type Signer } from '../../identity/tokens';
import { Refusal } from '../../refusal';
import type { Channels } from '../codes/channels';
import { issueCaptcha } from './captcha';
import { isCaptchaRequired } from './captcha-rule';
import { failedPasswords } from './failed-passwords';
import { rotate } from './rotation';
import { signIn } from './sign-in';

export const authRoutes = (
  signer: Signer,
  passwords: Passwords,
  channels: Channels,
  policy: SignInPolicy,
  failed = failedPasswords(),
) => [
  open(authApi.captcha, async ({ db, now, origin }) => ({
    ...(await issueCaptcha(db, now)),
    required: await isCaptchaRequired({ db, now, address: origin.address }),
    passwordRecovery: Boolean(channels.EMAIL),
    singleSignOn: policy.provider && {
      label: policy.provider.label,
      isPasswordForRootOnly: Boolean(policy.isPasswordForRootOnly),
    },
  })),

  open(authApi.login, async (call) =>
    tokensFor(signer, await signIn(call, { passwords, failed, policy }), call.now),
  ),

  open(authApi.refresh, async ({ body, now, sessionWrite }) => {
    const claims = signer.read('refresh', body.refreshToken);
    // Refused outside the transaction, so that ending a stolen session is not rolled back.
    const successor =
      claims && (await sessionWrite(sessionLock(claims.sessionId), (tx) => rotate(tx, claims)));
    if (successor) return tokensFor(signer, successor, now);
    throw new Refusal(401, codes.refreshTokenInvalid, {
      en: 'Login expired, please log in again',
      zh: '登录已过期，请重新登录',
    });
  }),

  open(authApi.logout, async ({ body, authorization, sessionWrite }) => {
    const sessionId = sessionToEnd(signer, body.signOutToken, authorization);
    if (!sessionId) return null;

    await sessionWrite(sessionLock(sessionId), async (tx) => {
      const user = await liveSession(tx.db, sessionId, tx.now);
      await endSessions(tx, (session) => session('id', '=', sessionId));
      if (user) tx.audit({ recordId: sessionId, user });
    });
    return null;
  }),
];
