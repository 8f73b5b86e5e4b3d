import { limits } from '#contract/limits';
import { day, minute, second } from '../../clock';
import type { Tx } from '../../db/transaction';
import { type Refusal, tooManyRequests } from '../../refusal';
import { accountLock } from '../auth/throttle';

/** Whoever has not shown the password stops short of the limit, and so cannot lock the owner's authenticator. */
export const strangersShare = limits.wrongCodesPerDay - limits.codeTries;

/** The refusal for an account that has had this many wrong codes within a day. */
export async function whileLocked(
  { db, now, lock }: Tx,
  account: string,
  allowed: number = limits.wrongCodesPerDay,
): Promise<Refusal | undefined> {
  // Every check of a code starts here, so guesses that race are counted one by one.
  await lock(accountLock(account));
  const oldest = await db
    .selectFrom('wrongCodes')
    .select('time')
    .where('account', '=', account)
    .where('time', '>', now - day)
    .orderBy('time', 'desc')
    .limit(1)
    .offset(allowed - 1)
    .executeTakeFirst();
  if (!oldest) return undefined;
  const waitMs = oldest.time + day - now;
  const hours = Math.ceil(waitMs / (60 * minute));
  return tooManyRequests(
    {
      en: `Too many wrong codes: the limit is ${allowed} a day. Try again in ${hours} h`,
      zh: `验证码错误次数过多，每天最多 ${allowed} 次，请在 ${hours} 小时后重试`,
    },
    Math.ceil(waitMs / second),
  );
}

export const countWrongCode = ({ db, now }: Tx, account: string) =>
  db.insertInto('wrongCodes').values({ account, time: now }).execute();

export const forgiveWrongCodes = ({ db }: Tx, account: string) =>
  db.deleteFrom('wrongCodes').where('account', '=', account).execute();
