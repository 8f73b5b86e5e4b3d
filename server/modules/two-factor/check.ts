import { TOTP } from 'otpauth';
import { codes } from '#contract/codes';
import { second } from '../../clock';
import { unpackSecret } from '../../db/stored-secrets';
import type { Tx } from '../../db/transaction';
import { accountKey } from '../../identity/throttle';
import { atField, invalidField, Refusal } from '../../refusal';
import { isAhead } from '../../stored-times';
import { countWrongCode, whileLocked } from '../codes/wrong-codes';
import { spendRecoveryCode } from './store';

// These return their refusal rather than throwing it, which would undo the count of wrong codes.

interface Holder {
  id: string;
  username: string;
}

const wrong = {
  en: 'This code is wrong or was already used. Try the next one',
  zh: '验证码不正确或已被使用，请尝试下一个',
};

/** Takes a code of this time step or the one to either side, if it is later than the last that was taken. */
async function spendTotp(tx: Tx, userId: string, token: string) {
  const { db, now } = tx;
  const held = await db
    .selectFrom('authenticators')
    .selectAll()
    .where('userId', '=', userId)
    .executeTakeFirst();
  // The library throws on a token whose characters and bytes differ in number.
  if (!held || !/^\d{6}$/.test(token)) return false;
  const totp = new TOTP({ secret: await unpackSecret(tx, `authenticator ${userId}`, held.secret) });
  const drift = totp.validate({ token, timestamp: now, window: 1 });
  if (drift === null) return false;
  const step = totp.counter({ timestamp: now }) + drift;
  // A step that was taken while the clock was ahead must not lock its owner out until that time comes.
  if (step <= held.lastStep && !isAhead(held.lastStep * totp.period * second, now)) return false;
  await db.updateTable('authenticators').set({ lastStep: step }).where('userId', '=', userId).execute();
  return true;
}

async function checkTotp(tx: Tx, { id, username }: Holder, token: string, refusal: Refusal) {
  const account = accountKey(username);
  const locked = await whileLocked(tx, account);
  if (locked || (await spendTotp(tx, id, token))) return locked;
  await countWrongCode(tx, account);
  return refusal;
}

/** The first code from a new secret. */
export const checkFirstCode = (tx: Tx, holder: Holder, code: string) =>
  checkTotp(tx, holder, code, invalidField('code', wrong));

export const wrongOtp = () => new Refusal(400, codes.otpWrong, wrong, atField('otp', wrong));

/** A recovery code cannot be guessed, so it works past the day's limit: the owner is never locked out. */
export async function checkSecondFactor(tx: Tx, holder: Holder, otp: string) {
  if (await spendRecoveryCode(tx, holder.id, otp)) return undefined;
  return checkTotp(tx, holder, otp, wrongOtp());
}
