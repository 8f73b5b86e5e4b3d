import { noticeApi } from '#contract/notices';
import { formOf } from '../../db/merge';
import {
  merging,
  namedRecords,
  ordinaryWrite,
  read,
  type Reader,
  removing,
  streamed,
  write,
} from '../../http/route';
import { scopeKey } from '../access/scope';
import { changesSince } from '../sync/changes-since';
import { addressableRoles, countAudience } from './audience';
import { readerPage } from './readers';
import { exportReaders } from './readers-export';
import { remind } from './reminders';
import { createNotice, deleteNotice, getNotice, publishNotice, revokeNotice, updateNotice } from './service';
import { managedNotices, noticePage, presentNotice } from './store';

const named = namedRecords('notices');

const noticeInPath = ({ db, actor, params }: Reader & { params: { id: string } }) =>
  getNotice(db, actor, params.id);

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

  read(noticeApi.form, async (call) => formOf(noticeApi.form.result, await noticeInPath(call))),
  read(noticeApi.audience, async (call) => countAudience(call, await noticeInPath(call))),
  read(noticeApi.readers, async (call) => readerPage(call, (await noticeInPath(call)).id, call.query)),
  streamed(noticeApi.exportReaders, async (call) =>
    exportReaders(call, await noticeInPath(call), call.query),
  ),
  read(noticeApi.roles, addressableRoles),

  ordinaryWrite(noticeApi.create, named, ({ body: { id, ...form }, ...call }) =>
    createNotice(call, id, form),
  ),
  ordinaryWrite(merging(noticeApi.update), named, (call) => updateNotice(call, call.params.id, call.body)),
  write(noticeApi.publish, (call) => publishNotice(call, call.params.id, call.body.base)),
  write(noticeApi.remind, async (call) => remind(call, await noticeInPath(call))),
  write(noticeApi.revoke, (call) => revokeNotice(call, call.params.id)),
  write(noticeApi.remove, (call) => removing(call, (id, base) => deleteNotice(call, id, base))),
];
