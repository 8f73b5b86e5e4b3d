import type { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import type { Parsed } from '#contract/endpoint';
import { sameText } from '../../db/text';
import type { PublicCall } from '../../http/route';
import { Refusal } from '../../refusal';
import { isCaptchaRequired, spendCaptcha } from './captcha';
import type { Passwords } from './passwords';
import { startSession } from './sessions';
import { accountKey, throttled } from './throttle';

const wrongCredentials = () =>
  new Refusal(400, codes.wrongCredentials, { en: 'Wrong username or password', zh: '用户名或密码错误' });

const disabled = () =>
  new Refusal(400, codes.signInRefused, {
    en: 'This account is disabled. Ask an administrator',
    zh: '该账号已被禁用，请联系管理员',
  });

/** Starts a session, or refuses. Either way the attempt is audited. */
export async function signIn(call: PublicCall & Parsed<typeof authApi.login>, passwords: Passwords) {
  const { db, now, origin, body, transact } = call;
  const attempt = { db, now, account: accountKey(body.username), address: origin.address };
  const user = await db
    .selectFrom('users')
    .select(['id', 'username', 'nickname', 'passwordHash'])
    .where(sameText('usernameFold', body.username))
    .executeTakeFirst();

  try {
    const passed = await throttled(attempt, async () => {
      if (await isCaptchaRequired(db, now, attempt.address, attempt.account)) {
        await spendCaptcha(db, now, body.captchaKey, body.captchaCode);
      }
      return passwords.verify(user?.passwordHash, body.password);
    });
    if (!user || !passed) throw wrongCredentials();

    return await transact(async (tx) => {
      // The password was checked outside the lock, and may have been reset since.
      const present = await tx.db
        .selectFrom('users')
        .select(['passwordHash', 'status'])
        .where('id', '=', user.id)
        .executeTakeFirst();
      if (present?.passwordHash !== user.passwordHash) throw wrongCredentials();
      if (present.status === 0) throw disabled();

      const session = await startSession(tx, user.id, origin);
      tx.audit({ recordId: session.sessionId, user });
      return session;
    });
  } catch (error) {
    if (error instanceof Refusal) {
      await transact((tx) => Promise.resolve(tx.audit({ recordId: null, user, refusal: error })));
    }
    throw error;
  }
}
