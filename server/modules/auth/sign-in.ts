import type { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import type { Parsed } from '#contract/endpoint';
import type { Tx } from '../../db/transaction';
import { ServerBusy } from '../../db/write-queue';
import type { PublicCall } from '../../http/route';
import { atMostOnce } from '../../http/writes/receipts';
import type { Passwords } from '../../identity/passwords';
import { type Generation, isUnclaimed } from '../../identity/sessions';
import { mayUsePassword, type SignInPolicy } from '../../identity/sign-in-policy';
import { accountKey, accountLock, throttled } from '../../identity/throttle';
import { Refusal } from '../../refusal';
import { checkSecondFactor, wrongOtp } from '../two-factor/check';
import { userNamed } from '../users/by-username';
import { admit, disabled, otpRequired } from './admit';
import { spendCaptcha, spendWaiver, waiveCaptcha } from './captcha';
import { isCaptchaRequired } from './captcha-rule';
import type { FailedPasswords } from './failed-passwords';

/** It is the same for every name, so it does not tell who exists, or who holds ROOT. */
const wrongCredentials = ({ provider, isPasswordForRootOnly }: SignInPolicy) =>
  new Refusal(
    400,
    codes.wrongCredentials,
    provider && isPasswordForRootOnly
      ? {
          en: `Wrong username or password. Only a super administrator has one: everyone else signs in with ${provider.label}`,
          zh: `用户名或密码错误。仅超级管理员可使用密码，其他人请通过 ${provider.label} 登录`,
        }
      : { en: 'Wrong username or password', zh: '用户名或密码错误' },
  );

type SignInCall = PublicCall & Parsed<typeof authApi.login>;

interface Checkers {
  passwords: Passwords;
  failed: FailedPasswords;
  policy: SignInPolicy;
}

/** Starts a session, or refuses. Either way the attempt is audited, unless it only lacks its second step. */
async function checkAndStart(
  { db, now, origin, body, sessionWrite }: SignInCall,
  { passwords, failed, policy }: Checkers,
  user: Awaited<ReturnType<typeof userNamed>>,
  keepReceipt: (tx: Tx, session: Generation) => void,
) {
  const attempt = { db, now, account: accountKey(body.username), address: origin.address };
  let isAtSecondStep = false;

  try {
    const passed = await throttled(attempt, async () => {
      const isWaived = body.otp && (await spendWaiver(attempt));
      if (!isWaived && (await isCaptchaRequired(attempt, failed.triesOf(attempt, body.password)))) {
        await spendCaptcha(db, now, body.captchaKey, body.captchaCode);
      }
      const hash = (await mayUsePassword(db, policy, user?.id)) ? user?.passwordHash : null;
      return passwords.verify(hash, body.password);
    });
    failed.note(attempt, body.password, passed);
    if (!user || !passed) throw wrongCredentials(policy);

    const outcome = await sessionWrite(accountLock(attempt.account), async (tx) => {
      // The password may have been reset since it was checked. The update changes nothing but locks the row: a reset
      // or a disabling either shows here, or waits and then ends this session with the others.
      const present = await tx.db
        .updateTable('users')
        .set((row) => ({ status: row.ref('status') }))
        .where('id', '=', user.id)
        .returning(['passwordHash', 'status', 'twoFactor'])
        .executeTakeFirst();
      if (present?.passwordHash !== user.passwordHash) throw wrongCredentials(policy);
      if (present.status === 0) throw disabled();
      if (present.twoFactor) {
        isAtSecondStep = true;
        if (!body.otp) throw otpRequired();
        const wrong = await checkSecondFactor(tx, user, body.otp);
        if (wrong) return wrong;
      }

      const session = admit(tx, user, origin);
      if (present.twoFactor) keepReceipt(tx, session);
      return session;
    });
    if (outcome instanceof Refusal) throw outcome;
    return outcome;
  } catch (error) {
    if (isAtSecondStep) await waiveCaptcha(attempt);
    if (error instanceof Refusal && !(error instanceof ServerBusy) && error.code !== codes.otpRequired) {
      await sessionWrite(accountLock(attempt.account), (tx) =>
        Promise.resolve(tx.audit({ recordId: null, user, refusal: error })),
      );
    }
    throw error;
  }
}

/** A sign-in spends its one-time code, so a repeat of one whose answer was lost gets the session that it started. */
export async function signIn(call: SignInCall, checkers: Checkers) {
  const { db, now, body } = call;
  const user = await userNamed(db, body.username);
  if (!body.otp) return checkAndStart(call, checkers, user, () => {});

  // A name that is nobody's takes the same steps, and so as long.
  const receipt = call.receiptOf(user?.id ?? '');
  const session = await atMostOnce<Generation>(db, receipt, (keep) =>
    checkAndStart(call, checkers, user, keep),
  );
  if (await isUnclaimed(db, session, now)) return session;
  throw wrongOtp();
}
