import { sql } from 'kysely';
import type { Sweep } from '../../db/expiry';
import { freeRoom } from '../../db/stored-bytes';
import { recordLock } from '../../http/route';
import { daysAgo, setting } from '../../settings';
import { trustedTime } from '../../trusted-time';
import { lastExpiredEvent } from './store';

/** Each takes a lock, of which PostgreSQL has a few thousand in all. */
const messagesAtOnce = 100;

/** Removes messages past their retention, but for their ids and the highest of their event numbers. */
export const removeOldMessages: Sweep = async (tx) => {
  const { db, now } = tx;
  if ((await setting(db, 'chat.retention-days')) === 0) return false;
  const due = await db
    .selectFrom('chatMessages')
    .select('id')
    .where('createTime', '<=', daysAgo('chat.retention-days', trustedTime(now)))
    .orderBy('createTime')
    .limit(messagesAtOnce)
    .execute();
  if (due.length === 0) return false;

  const ids = due.map(({ id }) => id);
  await Promise.all(ids.map((id) => tx.lock(recordLock('chat', id))));
  const removed = await db
    .deleteFrom('chatMessages')
    .where('id', 'in', ids)
    .returning(['revision', 'senderId as userId', sql<number>`octet_length(content)`.as('bytes')])
    .execute();
  freeRoom(tx, removed);
  tx.defer(db.insertInto('expiredMessages').values(due));

  const highest = Math.max(...removed.map(({ revision }) => revision));
  tx.defer(
    db
      .insertInto('serverState')
      .values({ name: 'lastExpiredChatEvent', value: String(highest) })
      .onConflict((conflict) =>
        conflict
          .column('name')
          .doUpdateSet({ value: String(highest) })
          .where(lastExpiredEvent, '<', highest),
      ),
  );
  tx.publish({ type: 'changed', resource: 'chat' });
  return due.length === messagesAtOnce;
};
