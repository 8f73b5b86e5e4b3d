import { noticeApi } from '#contract/notices';
import { formOf } from '../../db/merge';
import { merging, namedRecords, ordinaryWrite, read, removing, write } from '../../http/route';
import { scopeKey } from '../access/scope';
import { changesSince } from '../sync/changes-since';
import { countAudience, readerPage } from './recipients';
import { createNotice, deleteNotice, getNotice, publishNotice, revokeNotice, updateNotice } from './service';
import { managedNotices, noticePage, presentNotice } from './store';

const named = namedRecords('notices');

export const noticeRoutes = [
  read(noticeApi.page, ({ db, actor, query }) => noticePage(db, actor, query)),

  read(noticeApi.sync, ({ db, actor, query }) =>
    changesSince(db, query, {
      resource: 'notices',
      visible: managedNotices(db, actor),
      scopeKey: scopeKey(actor),
      present: (rows) => rows.map(presentNotice),
    }),
  ),

  read(noticeApi.form, async ({ db, actor, params }) =>
    formOf(noticeApi.form.result, await getNotice(db, actor, params.id)),
  ),
  read(noticeApi.audience, async ({ db, actor, params }) => ({
    count: await countAudience({ db, actor }, await getNotice(db, actor, params.id)),
  })),
  read(noticeApi.readers, async ({ db, actor, params, query }) =>
    readerPage(db, actor, (await getNotice(db, actor, params.id)).id, query),
  ),

  ordinaryWrite(noticeApi.create, named, ({ body: { id, ...form }, ...call }) =>
    createNotice(call, id, form),
  ),
  ordinaryWrite(merging(noticeApi.update), named, (call) => updateNotice(call, call.params.id, call.body)),
  write(noticeApi.publish, (call) => publishNotice(call, call.params.id, call.body.base)),
  write(noticeApi.revoke, (call) => revokeNotice(call, call.params.id)),
  write(noticeApi.remove, (call) => removing(call, (id, base) => deleteNotice(call, id, base))),
];
