import { createHash } from 'node:crypto';
import { fold } from '#contract/fold';
import { minute, second } from '../clock';
import type { Db } from '../db/schema';
import { tooManyRequests } from '../refusal';
import { isAhead } from '../stored-times';

export const failureMemoryMs = 30 * minute;
const freeFailures = 5;
const longestWaitMs = 5 * minute;

/** Failures count against an account at an address, so nobody can lock its owner out from elsewhere. */
export interface Attempt {
  db: Db;
  now: number;
  account: string;
  address: string;
}

/** What was typed as a username is sometimes a password, so it is not stored as typed. */
export const accountKey = (username: string) =>
  createHash('sha256').update(fold(username)).digest('base64url');

/** Sign-ins to one account, and checks of its codes, take turns under this name. */
export const accountLock = (account: string) => `account ${account}`;

const recentFailures = (db: Db, now: number) =>
  db.selectFrom('signInFailures').where('lastFailedAt', '>', now - failureMemoryMs);

/** More pairs than any rule lets pass. */
const pairsRead = 500;

/** Failures that are dated in the future would never be forgotten. They count as having happened now. */
const redate = (db: Db, now: number, { account, address }: Pick<Attempt, 'account' | 'address'>) =>
  db
    .updateTable('signInFailures')
    .set({ lastFailedAt: now })
    .where((row) => row.and({ account, address }))
    .where('lastFailedAt', '>', now)
    .execute();

/** The recent failures of this account from anywhere, and from this address at any account. */
export async function failuresAround({ db, now, account, address }: Attempt) {
  const pairs = await recentFailures(db, now)
    .selectAll()
    .where((row) => row.or({ account, address }))
    .limit(pairsRead)
    .execute();
  for (const pair of pairs) if (isAhead(pair.lastFailedAt, now)) await redate(db, now, pair);
  return pairs;
}

function refuseWhileWaiting(failures: number, sinceLastMs: number) {
  if (failures < freeFailures) return;
  const waitMs = Math.min(2 ** (failures - freeFailures) * 5 * second, longestWaitMs);
  const seconds = Math.ceil((waitMs - sinceLastMs) / second);
  if (seconds <= 0) return;
  throw tooManyRequests(
    {
      en: `Too many wrong passwords. Try again in ${seconds} s`,
      zh: `密码错误次数过多，请在 ${seconds} 秒后重试`,
    },
    seconds,
  );
}

/** The pair's failures so far, or a refusal if it has to wait. */
async function admit({ db, now, account, address }: Attempt) {
  const past = await recentFailures(db, now)
    .selectAll()
    .where((row) => row.and({ account, address }))
    .executeTakeFirst();
  if (!past) return 0;
  if (past.lastFailedAt > now) await redate(db, now, past);
  refuseWhileWaiting(past.failures, Math.max(now - past.lastFailedAt, 0));
  return past.failures;
}

async function countFailure(attempt: Attempt): Promise<void> {
  const { db, now, account, address } = attempt;
  const failures = await admit(attempt);
  const count = { failures: failures + 1, lastFailedAt: now };
  const counted = await db
    .insertInto('signInFailures')
    .values({ account, address, ...count })
    .onConflict((conflict) =>
      conflict
        .columns(['account', 'address'])
        .doUpdateSet(count)
        .where((row) =>
          row('signInFailures.failures', '=', failures).or(
            'signInFailures.lastFailedAt',
            '<=',
            now - failureMemoryMs,
          ),
        ),
    )
    .returning('failures')
    .executeTakeFirst();
  if (!counted) return countFailure(attempt);
}

/** The count is read again after the check: if another node has used up the last try, this one learns nothing. */
async function checkAndCount(attempt: Attempt, check: () => Promise<boolean>) {
  const { db, account, address } = attempt;
  await admit(attempt);
  const passed = await check();
  if (!passed) {
    await countFailure(attempt);
  } else if ((await admit(attempt)) > 0) {
    await db
      .deleteFrom('signInFailures')
      .where((row) => row.and({ account, address }))
      .execute();
  }
  return passed;
}

const lastInLine = new Map<string, Promise<unknown>>();

/** Runs a password check and counts its failure. Checks take turns, so that a burst costs no hashing. */
export async function throttled(attempt: Attempt, check: () => Promise<boolean>): Promise<boolean> {
  const pair = `${attempt.account} ${attempt.address}`;
  const run = () => checkAndCount(attempt, check);
  const turn = (lastInLine.get(pair) ?? Promise.resolve()).then(run, run);
  lastInLine.set(pair, turn);
  try {
    return await turn;
  } finally {
    if (lastInLine.get(pair) === turn) lastInLine.delete(pair);
  }
}
