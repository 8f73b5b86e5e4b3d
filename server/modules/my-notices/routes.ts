import { sql } from 'kysely';
import { myNoticeApi } from '#contract/notices';
import { selectPage } from '../../db/paging';
import { withReadings } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { mentions } from '../../db/text';
import { instantOf } from '../../db/times';
import { ordinaryWrite, read, type WriteCall } from '../../http/route';
import { noticeIsGone } from '../notices/service';
import { readableNotices, sortColumns } from '../notices/store';
import { changesSince } from '../sync/changes-since';

const heading = ['id', 'title', 'type', 'level', 'publisherName', 'publishTime'] as const;

const received = (db: Db, userId: string) =>
  db
    .selectFrom('notices')
    .innerJoin('noticeRecipients', 'noticeId', 'notices.id')
    .select(heading)
    .select('publisherNamePinyin')
    .select(sql<0 | 1>`case when read_time is null then 0 else 1 end`.as('isRead'))
    .where('userId', '=', userId);

const present = <Row extends { publishTime: number | null }>({ publishTime, ...row }: Row) => ({
  ...withReadings(row),
  publishTime: instantOf(publishTime),
});

interface Mark {
  ids?: string[];
  /** Of the publication that was read. */
  publishTime?: string | null | undefined;
  /** When the device says that it was read, if the mark waited in its outbox. */
  madeAt?: number | null;
}

/** Whatever the caller has not received is passed over, so a queued mark is never refused. */
async function markRead({ db, now, actor, stamp }: WriteCall, { ids, publishTime, madeAt }: Mark = {}) {
  let meant = db.selectFrom('notices').select('id');
  if (ids) meant = meant.where('id', 'in', ids);
  if (publishTime) meant = meant.where('publishTime', '=', Date.parse(publishTime));

  // Whatever a device's clock says, nobody read a notice in the future, or before it was published.
  const claimed = Math.min(madeAt ?? now, now);
  const readTime = sql<number>`(
    select case when publish_time > ${claimed} then publish_time else ${claimed} end
    from notices where notices.id = notice_recipients.notice_id
  )`;
  const marked = await db
    .updateTable('noticeRecipients')
    .set({ readTime })
    .where('userId', '=', actor.id)
    // Of two devices, the one that read it first may be the later to say so.
    .where((row) => row.or([row('readTime', 'is', null), row('readTime', '>', readTime)]))
    .where('noticeId', 'in', meant)
    .returning('noticeId')
    .execute();
  stamp(
    'my-notices',
    marked.map(({ noticeId }) => noticeId),
    actor.id,
  );
  return null;
}

/** Publishing and revoking run alone, so a mark can only meet another of the same reader's. */
const ownMarks = ({ actor }: Pick<WriteCall, 'actor'>) => [`read marks of ${actor.id}`];

export const myNoticeRoutes = [
  read(myNoticeApi.page, async ({ db, actor, query }) => {
    const rows = received(db, actor.id)
      .where(mentions(['titleFold'], query.keywords ?? query.title))
      .$if(query.isRead !== undefined, (all) => all.where('readTime', query.isRead ? 'is not' : 'is', null))
      .$if(query.id !== undefined, (all) => all.where('id', '=', query.id ?? ''))
      .$if(query.withContent === 1, (all) => all.select('content'));
    const { list, total } = await selectPage(rows, query, {
      unsorted: ['publishTime', 'DESC'],
      emptyLast: sortColumns,
    });
    return { list: list.map(present), total };
  }),

  read(myNoticeApi.sync, ({ db, actor, query }) =>
    changesSince(db, query, {
      resource: 'my-notices',
      visible: received(db, actor.id).select('content'),
      scopeKey: actor.id,
      userId: actor.id,
      present: (rows) => rows.map(present),
    }),
  ),

  ordinaryWrite(myNoticeApi.detail, ownMarks, async (call) => {
    const { db, actor, params } = call;
    const notice = await db
      .selectFrom('notices')
      .select([...heading, 'content', 'publishStatus'])
      .where('id', '=', params.id)
      .where('id', 'in', readableNotices(db, actor))
      .executeTakeFirst();
    if (!notice) throw noticeIsGone();
    await markRead(call, { ids: [notice.id] });
    return present(notice);
  }),

  ordinaryWrite(myNoticeApi.markRead, ownMarks, ({ params, body, ...call }) =>
    markRead(call, { ...params, ...body, madeAt: call.madeAt }),
  ),
  ordinaryWrite(myNoticeApi.markAllRead, ownMarks, (call) => markRead(call)),
];
