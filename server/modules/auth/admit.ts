import { codes } from '#contract/codes';
import type { Origin } from '../../db/log/audit';
import type { Tx } from '../../db/transaction';
import { startSession } from '../../identity/sessions';
import { atField, Refusal } from '../../refusal';
import { noteSignIn } from '../users/sign-ins';
import { noteAddress } from './addresses';

// What signing in by password and by single sign-on have in common.

export const disabled = () =>
  new Refusal(400, codes.signInRefused, {
    en: 'This account is disabled. Ask an administrator',
    zh: '该账号已被禁用，请联系管理员',
  });

const enterOtp = {
  en: 'Enter the code from your authenticator app, or a recovery code',
  zh: '请输入身份验证器中的验证码，或一个恢复码',
};
export const otpRequired = () => new Refusal(400, codes.otpRequired, enterOtp, atField('otp', enterOtp));

/** Starts and logs the session of a user who has passed every check. */
export function admit(tx: Tx, user: NonNullable<Origin['user']>, origin: Origin) {
  const session = startSession(tx, user.id, origin);
  noteAddress(tx, user.id, origin.address);
  noteSignIn(tx, user.id);
  tx.audit({ recordId: session.sessionId, user });
  return session;
}
