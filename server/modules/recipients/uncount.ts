import type { Tx } from '../../db/transaction';
import { receivedIds, theUser } from './blocks';

/** Call before deleting a user. They then count among no notice's recipients, and leave nothing to whoever gets their place. */
export async function uncountRecipient({ db, stamp }: Tx, userId: string) {
  const { isRecipient, removed } = theUser(userId);
  const received = await db
    .updateTable('notices')
    .set((notice) => ({ recipientCount: notice('recipientCount', '-', 1) }))
    .where('id', 'in', receivedIds(db, userId))
    .returning('id')
    .execute();
  await db.updateTable('recipientBlocks').set(removed).where(isRecipient).execute();
  stamp(
    'notices',
    received.map(({ id }) => id),
  );
}
