import { sql, type SqlBool } from 'kysely';
import { myNoticeApi } from '#contract/notices';
import { flagged, selectPage } from '../../db/paging';
import { mentions } from '../../db/text';
import { ordinaryWrite, read } from '../../http/route';
import { noticeIsGone } from '../notices/service';
import { readableNotices, sortColumns } from '../notices/store';
import { theUser } from '../recipients/blocks';
import { acknowledge, markRead, ownMarks } from './marks';
import { heading, present, received } from './store';
import { myNoticesSince } from './sync';

export const myNoticeRoutes = [
  read(myNoticeApi.page, async ({ db, actor, query }) => {
    const { isRead, isAcknowledged } = theUser(actor.id);
    const rows = received(db, actor.id)
      .where(mentions(['titleFold'], query.keywords ?? query.title))
      .where(flagged(isRead, query.isRead))
      .where(flagged(sql<SqlBool>`(requires_ack = 1 and not ${isAcknowledged})`, query.awaitsAck))
      .$if(query.id !== undefined, (all) => all.where('id', '=', query.id ?? ''))
      .$if(query.withContent === 1, (all) => all.select('content'));
    const { list, total } = await selectPage(rows, query, {
      unsorted: ['publishTime', 'DESC'],
      emptyLast: sortColumns,
    });
    return { list: list.map(present), total };
  }),

  read(myNoticeApi.sync, ({ db, actor, query }) => myNoticesSince(db, actor.id, query)),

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
  ordinaryWrite(myNoticeApi.acknowledge, ownMarks, ({ params, body, ...call }) =>
    acknowledge(call, params.id, { ...body, madeAt: call.madeAt }),
  ),
  ordinaryWrite(myNoticeApi.markAllRead, ownMarks, (call) => markRead(call)),
];
