import type { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import type { Parsed } from '#contract/endpoint';
import { sameText } from '../../db/text';
import type { PublicCall } from '../../http/route';
import { atField, Refusal } from '../../refusal';
import { checkSecondFactor } from '../two-factor/check';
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

const enterOtp = {
  en: 'Enter the code from your authenticator app, or a recovery code',
  zh: '请输入身份验证器中的验证码，或一个恢复码',
};
const otpRequired = () => new Refusal(400, codes.otpRequired, enterOtp, atField('otp', enterOtp));

/** Starts a session, or refuses. Either way the attempt is audited, unless it only lacks its second step. */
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

    const outcome = await transact(async (tx) => {
      // The password was checked outside the lock, and may have been reset since.
      const present = await tx.db
        .selectFrom('users')
        .select(['passwordHash', 'status', 'twoFactor'])
        .where('id', '=', user.id)
        .executeTakeFirst();
      if (present?.passwordHash !== user.passwordHash) throw wrongCredentials();
      if (present.status === 0) throw disabled();
      if (present.twoFactor) {
        if (!body.otp) throw otpRequired();
        const wrong = await checkSecondFactor(tx, user, body.otp);
        if (wrong) return wrong;
      }

      const session = await startSession(tx, user.id, origin);
      tx.audit({ recordId: session.sessionId, user });
      return session;
    });
    if (outcome instanceof Refusal) throw outcome;
    return outcome;
  } catch (error) {
    if (error instanceof Refusal && error.code !== codes.otpRequired) {
      await transact((tx) => Promise.resolve(tx.audit({ recordId: null, user, refusal: error })));
    }
    throw error;
  }
}
