import type { WriteCall } from '../../http/route';
import { decoded, theUser } from '../recipients/blocks';
import { marksMade, received } from './store';

interface Mark {
  ids?: string[];
  /** Of the publication that was read. */
  publishTime?: string | null | undefined;
  /** When the device says that it was read, if the mark waited in its outbox. */
  madeAt?: number | null;
}

/** Publishing and revoking run alone, so a mark can only meet another of the same reader's. */
export const ownMarks = ({ actor }: Pick<WriteCall, 'actor'>) => [`read marks of ${actor.id}`];

/** Whatever the caller has not received is passed over, so a queued mark is never refused. */
export async function markRead(call: WriteCall, { ids, publishTime, madeAt }: Mark = {}) {
  const { db, now, actor, defer } = call;
  const reader = theUser(actor.id);
  // In one order, so that neighbours in a block never each hold a row that the other waits for.
  let meant = received(db, actor.id)
    .select(['block', reader.readTime.as('readTime')])
    .orderBy('id');
  if (ids) meant = meant.where('id', 'in', ids);
  if (publishTime) meant = meant.where('publishTime', '=', Date.parse(publishTime));
  const [notices, made] = await Promise.all([meant.execute(), marksMade(db, actor.id)]);

  const marks = notices
    // Whatever a device's clock says, nobody read a notice in the future, or before it was published.
    .map((notice) => ({ ...notice, time: Math.max(Math.min(madeAt ?? now, now), notice.publishTime ?? 0) }))
    // Of two devices, the one that read it first may be the later to say so.
    .filter(({ readTime, time }) => readTime === null || decoded(readTime) > time);
  if (marks.length === 0) return null;

  defer(
    db
      .updateTable('users')
      .set({ readMarks: made + marks.length })
      .where('id', '=', actor.id),
  );
  for (const [at, { id, block, time }] of marks.entries()) {
    const row = db.updateTable('recipientBlocks').where('noticeId', '=', id).where('block', '=', block);
    defer(row.set(reader.marked(time, made + at + 1)));
  }
  call.publish({ type: 'changed', resource: 'my-notices', userId: actor.id });
  return null;
}
