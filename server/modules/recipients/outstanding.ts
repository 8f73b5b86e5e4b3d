import { sql, type SqlBool } from 'kysely';
import { batches } from '../../db/batches';
import type { Db } from '../../db/schema';
import { eachUser, recipientsOf } from './blocks';

/** A recipient has yet to acknowledge the notice or, if it does not require that, to read it. A disabled one cannot. */
const isOutstanding = sql<SqlBool>`(users.status = 1 and case
  when (select requires_ack from notices where notices.id = notice_id) = 1 then not ${eachUser.isAcknowledged}
  else not ${eachUser.isRead} end)`;

/** The query behind `outstandingUsers`, to count or to insert from. */
export const outstandingOf = (db: Db, noticeId: string) =>
  recipientsOf(db, noticeId).select('users.id').where(isOutstanding);

async function outstandingAmong(db: Db, noticeId: string, userIds: readonly string[]) {
  // Not a join, which SQLite would begin with all of the notice's recipients.
  const theirBlock = db
    .selectFrom('recipientBlocks')
    .select('block')
    .where('noticeId', '=', noticeId)
    .where(eachUser.isRecipient)
    .where(isOutstanding);
  const recipients = db.selectFrom('users').select('id').where(theirBlock, 'is not', null);
  const found: string[] = [];
  for (const batch of batches(userIds)) {
    const rows = await recipients.where('id', 'in', batch).execute();
    found.push(...rows.map(({ id }) => id));
  }
  return found;
}

/**
 * The ids of the active recipients who have yet to acknowledge a notice or, if it does not require that, to read it.
 * Just after publishing, that is all of them. A notice that is not published has none.
 * @example const [stillDue] = await outstandingUsers(db, noticeId, [userId]);
 */
export async function outstandingUsers(db: Db, noticeId: string, userIds?: readonly string[]) {
  if (userIds) return outstandingAmong(db, noticeId, userIds);
  return (await outstandingOf(db, noticeId).execute()).map(({ id }) => id);
}
