import type { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import type { Parsed } from '#contract/endpoint';
import type { Tx } from '../../db/transaction';
import { ServerBusy } from '../../db/write-queue';
import { atMostOnce } from '../../http/receipts';
import type { PublicCall } from '../../http/route';
import type { Passwords } from '../../identity/passwords';
import { type Generation, isUnclaimed, startSession } from '../../identity/sessions';
import { accountKey, accountLock, throttled } from '../../identity/throttle';
import { atField, Refusal } from '../../refusal';
import { checkSecondFactor, wrongOtp } from '../two-factor/check';
import { userNamed } from '../users/by-username';
import { noteSignIn } from '../users/sign-ins';
import { noteAddress } from './addresses';
import { spendCaptcha, spendWaiver, waiveCaptcha } from './captcha';
import { isCaptchaRequired } from './captcha-rule';
import type { FailedPasswords } from './failed-passwords';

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

type SignInCall = PublicCall & Parsed<typeof authApi.login>;

interface Checkers {
  passwords: Passwords;
  failed: FailedPasswords;
}

/** Starts a session, or refuses. Either way the attempt is audited, unless it only lacks its second step. */
async function checkAndStart(
  { db, now, origin, body, sessionWrite }: SignInCall,
  { passwords, failed }: Checkers,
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
      return passwords.verify(user?.passwordHash, body.password);
    });
    failed.note(attempt, body.password, passed);
    if (!user || !passed) throw wrongCredentials();

    const outcome = await sessionWrite(accountLock(attempt.account), async (tx) => {
      // The password may have been reset since it was checked. The update changes nothing but locks the row: a reset
      // or a disabling either shows here, or waits and then ends this session with the others.
      const present = await tx.db
        .updateTable('users')
        .set((row) => ({ status: row.ref('status') }))
        .where('id', '=', user.id)
        .returning(['passwordHash', 'status', 'twoFactor'])
        .executeTakeFirst();
      if (present?.passwordHash !== user.passwordHash) throw wrongCredentials();
      if (present.status === 0) throw disabled();
      if (present.twoFactor) {
        isAtSecondStep = true;
        if (!body.otp) throw otpRequired();
        const wrong = await checkSecondFactor(tx, user, body.otp);
        if (wrong) return wrong;
      }

      const session = startSession(tx, user.id, origin);
      noteAddress(tx, user.id, origin.address);
      noteSignIn(tx, user.id);
      tx.audit({ recordId: session.sessionId, user });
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
