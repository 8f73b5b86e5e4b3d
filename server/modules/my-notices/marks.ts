import type { WriteCall } from '../../http/route';
import { decoded, theUser } from '../recipients/blocks';
import { marksMade, received } from './store';

interface Mark {
  ids?: string[];
  /** Of the publication that was read. */
  publishTime?: string | null | undefined;
  /** When the device says that it was made, if the mark waited in its outbox. */
  madeAt?: number | null;
}

/** Publishing and revoking run alone, so a mark can only meet another of the same reader's. */
export const ownMarks = ({ actor }: Pick<WriteCall, 'actor'>) => [`read marks of ${actor.id}`];

/** The caller's notices that a mark is about, each with the time that it gives them. */
async function noticesMeant({ db, now, actor }: WriteCall, { ids, publishTime, madeAt }: Mark) {
  const { readTime, ackTime } = theUser(actor.id);
  // In one order, so that neighbours in a block never each hold a row that the other waits for.
  let meant = received(db, actor.id)
    .select(['block', readTime.as('readTime'), ackTime.as('ackTime')])
    .orderBy('id');
  if (ids) meant = meant.where('id', 'in', ids);
  if (publishTime) meant = meant.where('publishTime', '=', Date.parse(publishTime));
  // Whatever a device's clock says, nobody read a notice in the future, or before it was published.
  const time = Math.min(madeAt ?? now, now);
  return (await meant.execute()).map((notice) => ({
    ...notice,
    time: Math.max(time, notice.publishTime ?? 0),
  }));
}

type Meant = Awaited<ReturnType<typeof noticesMeant>>[number];

/** Of two devices, the one that did it first may be the later to say so. */
const isFirst = (time: number, stored: string | null) => stored === null || time < decoded(stored);

/** Gives each notice the mark after the `made` that the caller has, by which their devices learn of it. */
function storeMarks(call: WriteCall, made: number, notices: readonly Meant[], { acknowledges = false } = {}) {
  const { db, actor, defer } = call;
  if (notices.length === 0) return;
  const reader = theUser(actor.id);
  defer(
    db
      .updateTable('users')
      .set({ readMarks: made + notices.length })
      .where('id', '=', actor.id),
  );
  for (const [at, { id, block, time, readTime }] of notices.entries()) {
    const row = db.updateTable('recipientBlocks').where('noticeId', '=', id).where('block', '=', block);
    const firstRead = readTime === null ? time : Math.min(time, decoded(readTime));
    defer(
      row.set({ ...reader.marked(firstRead, made + at + 1), ...(acknowledges && reader.acknowledged(time)) }),
    );
  }
  call.publish({ type: 'changed', resource: 'my-notices', userId: actor.id });
}

/** Whatever the caller has not received is passed over, so a queued mark is never refused. */
export async function markRead(call: WriteCall, mark: Mark = {}) {
  const [notices, made] = await Promise.all([noticesMeant(call, mark), marksMade(call.db, call.actor.id)]);
  storeMarks(
    call,
    made,
    notices.filter(({ time, readTime }) => isFirst(time, readTime)),
  );
  return null;
}

/** Never refused either. But the log must not tell of an acknowledgement that Readers lacks. */
export async function acknowledge(call: WriteCall, id: string, mark: Omit<Mark, 'ids'>) {
  const [[notice], made] = await Promise.all([
    noticesMeant(call, { ...mark, ids: [id] }),
    marksMade(call.db, call.actor.id),
  ]);
  if (!notice?.requiresAck) call.audit({ recordId: id, after: { isCounted: 0 } });
  else if (isFirst(notice.time, notice.ackTime)) storeMarks(call, made, [notice], { acknowledges: true });
  return null;
}
