import { limits } from '#contract/limits';
import { day, minute, second } from '../../clock';
import type { Tx } from '../../db/transaction';
import { accountLock } from '../../identity/throttle';
import { type Refusal, tooManyRequests } from '../../refusal';

/** Whoever has not shown the password stops short of the limit, and so cannot lock the owner's authenticator. */
export const strangersShare = limits.wrongCodesPerDay - limits.codeTries;

interface Counting {
  allowed?: number;
  /** Wrong codes that are dated later than this are left out. */
  until?: number | undefined;
}

/** The refusal for an account that has had this many wrong codes within a day. */
export async function whileLocked(
  { db, now, lock, defer }: Tx,
  account: string,
  { allowed = limits.wrongCodesPerDay, until = Number.MAX_SAFE_INTEGER }: Counting = {},
): Promise<Refusal | undefined> {
  // Every check of a code starts here, so guesses that race are counted one by one.
  await lock(accountLock(account));
  // Those that are dated in the future would never be forgotten. They count as having happened now.
  defer(
    db.updateTable('wrongCodes').set({ time: now }).where('account', '=', account).where('time', '>', now),
  );
  const oldest = await db
    .selectFrom('wrongCodes')
    .select('time')
    .where('account', '=', account)
    .where('time', '>', now - day)
    .where('time', '<=', until)
    .orderBy('time', 'desc')
    .limit(1)
    .offset(allowed - 1)
    .executeTakeFirst();
  if (!oldest) return undefined;
  const waitMs = Math.min(oldest.time, now) + day - now;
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
