import { createHash, randomInt } from 'node:crypto';
import { limits } from '#contract/limits';
import { day, minute, second } from '../../clock';
import { deleting } from '../../db/expiry';
import type { Db, Tables } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { invalidField, type Refusal, tooManyRequests } from '../../refusal';
import { clockSlackMs, isAhead, isUnexpired } from '../../stored-times';
import { countWrongCode, strangersShare, whileLocked } from './wrong-codes';

const lifetimeMs = limits.codeMinutes * minute;

export type Purpose = Tables['sentCodes']['purpose'];

/** What a code proves. An account has one code for each purpose, good only for the contact that it went to. */
export interface Claim {
  account: string;
  purpose: Purpose;
  contact: string;
}

const digestOf = ({ contact }: Claim, code: string) =>
  createHash('sha256').update(`${contact.toLowerCase()}\n${code}`).digest('base64url');

const codeOf = (db: Db, { account, purpose }: Claim) =>
  db
    .selectFrom('sentCodes')
    .selectAll()
    .where((row) => row.and({ account, purpose }))
    .executeTakeFirst();

const setTries = (db: Db, { account, purpose }: Claim, triesLeft: number) =>
  db
    .updateTable('sentCodes')
    .set({ triesLeft })
    .where((row) => row.and({ account, purpose }))
    .execute();

const lockOn = (tx: Tx, { account, purpose }: Claim, until?: number) =>
  whileLocked(tx, account, { until, ...(purpose === 'PASSWORD' && { allowed: strangersShare }) });

/** A new code, in place of the last. */
export async function issueCode(tx: Tx, claim: Claim) {
  const { db, now } = tx;
  // Throwing undoes the redating of wrong codes from the future, so a wait told on their account would never end.
  const locked = await lockOn(tx, claim, now + clockSlackMs);
  if (locked) throw locked;
  const last = await codeOf(db, claim);
  const isRecent = last && !isAhead(last.sentAt, now);
  const seconds = isRecent ? Math.ceil((last.sentAt - now) / second) + limits.codeResendSeconds : 0;
  if (seconds > 0) {
    throw tooManyRequests(
      {
        en: `One code a minute. Ask again in ${seconds} s`,
        zh: `每分钟只能发送一次验证码，请在 ${seconds} 秒后重试`,
      },
      seconds,
    );
  }

  const code = String(randomInt(1_000_000)).padStart(6, '0');
  const fresh = { digest: digestOf(claim, code), triesLeft: limits.codeTries, sentAt: now };
  await db
    .insertInto('sentCodes')
    .values({ account: claim.account, purpose: claim.purpose, ...fresh })
    .onConflict((conflict) => conflict.columns(['account', 'purpose']).doUpdateSet(fresh))
    .execute();
  return code;
}

/** For a code that could not be delivered: it is void, and another may be asked for at once. */
export const withdrawCode = (db: Db, { account, purpose }: Claim) =>
  db
    .deleteFrom('sentCodes')
    .where((row) => row.and({ account, purpose }))
    .execute();

/** Returns its refusal rather than throwing it, which would undo the count of wrong tries. */
export async function checkCode(tx: Tx, claim: Claim, typed: string): Promise<Refusal | undefined> {
  const locked = await lockOn(tx, claim);
  if (locked) return locked;
  const sent = await codeOf(tx.db, claim);
  if (!sent || sent.triesLeft === 0 || !isUnexpired(sent.sentAt + lifetimeMs, lifetimeMs, tx.now)) {
    return invalidField('code', {
      en: 'No code is valid now. Ask for a new one',
      zh: '验证码已失效，请重新获取',
    });
  }
  if (sent.digest === digestOf(claim, typed)) return undefined;

  await setTries(tx.db, claim, sent.triesLeft - 1);
  await countWrongCode(tx, claim.account);
  return invalidField('code', { en: 'This is not the code that was sent', zh: '验证码不正确' });
}

export const spendCode = ({ db }: Tx, claim: Claim) => setTries(db, claim, 0);

export const removeOldCodes = [
  deleting({
    table: 'sentCodes',
    key: ['account', 'purpose'],
    time: 'sentAt',
    until: (now) => now - lifetimeMs,
  }),
  deleting({ table: 'wrongCodes', key: ['account', 'time'], time: 'time', until: (now) => now - day }),
];
