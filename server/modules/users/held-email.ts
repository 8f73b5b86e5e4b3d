// An address that was bound without the account's password may be the work of someone at an unlocked device. For three
// days, in which the owner hears of it at their old address, it is no proof of who they are.
import { fold } from '#contract/fold';
import { limits } from '#contract/limits';
import { day } from '../../clock';
import { deleting } from '../../db/expiry';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import { trustedAgo } from '../../trusted-time';

const holdMs = limits.emailHoldDays * day;

export const releaseEmail = ({ db }: Tx, userId: string) =>
  db.deleteFrom('heldEmails').where('userId', '=', userId).execute();

export async function holdEmail(tx: Tx, userId: string, email: string) {
  await releaseEmail(tx, userId);
  await tx.db
    .insertInto('heldEmails')
    .values({ userId, emailFold: fold(email), time: tx.now })
    .execute();
}

/** When the user's present address will count as theirs. Nothing if it does now. */
export async function emailHeldUntil(db: Db, now: number, user: { id: string; email?: string | null }) {
  const held = await db
    .selectFrom('heldEmails')
    .select('time')
    .where('userId', '=', user.id)
    .where('emailFold', '=', fold(user.email ?? ''))
    .where('time', '>', trustedAgo(holdMs, now))
    .executeTakeFirst();
  return held && held.time + holdMs;
}

export const removeOldHolds = deleting({
  table: 'heldEmails',
  key: ['userId'],
  time: 'time',
  until: (now) => trustedAgo(holdMs, now),
});
