import * as z from 'zod/mini';
import {
  checkedNoticeForm,
  type Chosen,
  nobodyChosen,
  type Notice,
  type NoticeForm,
  noticeForm,
  publishStates,
  targets,
} from '#contract/notices';
import { imageIdsIn } from '#contract/rich-text';
import { claimId } from '../../db/changes';
import { type Edit, type Fields, formOf, merge, refuseUnseenChanges, sameForm } from '../../db/merge';
import { hasRow } from '../../db/paging';
import { pinyinOrNull } from '../../db/pinyin';
import type { Db } from '../../db/schema';
import { freeRoom, takeRoom } from '../../db/stored-bytes';
import { foldedOrNull } from '../../db/text';
import { createdAt } from '../../db/times';
import type { WriteCall } from '../../http/route';
import type { Actor } from '../../identity/actor';
import { notFound, ruleBroken, validated } from '../../refusal';
import { outsideScope } from '../access/scope';
import { holdImages, releaseImages } from '../images/uses';
import { announce } from './announce';
import { fixRecipients, refuseChosenBeyond, refuseRecipientsBeyond } from './audience';
import { plainText, sanitised } from './sanitise';
import { columnsOf, managedNotices, presentNotice, readableNotices } from './store';

const { draft, published, revoked } = publishStates;

/** A merge reads `base` through this too, so an editor's HTML and its stored form count as the same. */
const storedForm = z.extend(noticeForm, {
  content: z.pipe(noticeForm.shape.content, z.transform(sanitised)),
});

function checked(sent: NoticeForm) {
  const form = validated(checkedNoticeForm, validated(storedForm, sent));
  return form.targetType === targets.everyone ? { ...form, ...nobodyChosen } : form;
}

const logged = (notice: NoticeForm) => ({
  ...formOf(noticeForm, notice),
  content: plainText(notice.content),
});

/** A change of formatting alone shows only in the HTML. */
function loggedEdit(stored: NoticeForm, form: NoticeForm) {
  const [before, after] = [logged(stored), logged(form)];
  if (before.content !== after.content) return { before, after };
  return { before: { ...before, content: stored.content }, after: { ...after, content: form.content } };
}

async function findNotice(db: Db, actor: Actor, id: string) {
  const row = await managedNotices(db, actor).where('id', '=', id).executeTakeFirst();
  if (row) return presentNotice(row);
  if (await hasRow(db, 'notices', id)) throw outsideScope();
  return undefined;
}

export const noticeIsGone = () => notFound({ en: 'This notice no longer exists', zh: '该通知已不存在' });

export async function getNotice(db: Db, actor: Actor, id: string) {
  const notice = await findNotice(db, actor, id);
  if (!notice) throw noticeIsGone();
  return notice;
}

function refusePublished({ publishStatus }: Notice) {
  if (publishStatus === published)
    throw ruleBroken({ en: 'This notice is published. Revoke it first', zh: '该通知已发布，请先撤回' });
}

/** It counts as its author's, whoever edits it. */
const sizeOf = ({ content }: NoticeForm) => Buffer.byteLength(content);

const keepImages = (call: WriteCall, recordId: string, { content }: NoticeForm) =>
  holdImages(call, { resource: 'notices', recordId }, imageIdsIn(content), {
    holders: { notices: readableNotices },
    field: 'content',
  });

export async function createNotice(call: WriteCall, wantedId: string | null | undefined, sent: NoticeForm) {
  const { db, now, actor } = call;
  const form = checked(sent);
  const [id] = await Promise.all([
    claimId(db, 'notices', wantedId),
    refuseChosenBeyond(call, form),
    takeRoom(call, actor.id, sizeOf(form)),
  ]);
  await keepImages(call, id, form);
  await db
    .insertInto('notices')
    .values({
      id,
      ...columnsOf(form),
      ...createdAt(now),
      publishStatus: draft,
      createBy: actor.id,
      deptId: actor.deptId,
    })
    .execute();
  call.record('notices', id, { after: logged(form) });
  return { id };
}

export async function updateNotice(call: WriteCall, id: string, edit: Edit) {
  const stored = await getNotice(call.db, call.actor, id);
  refusePublished(stored);
  const form = checked(merge(storedForm, stored, edit));
  if (sameForm(form, stored)) return null;

  const added = (field: keyof Chosen) => form[field].filter((one) => !stored[field].includes(one));
  const newlyChosen = { targetUserIds: added('targetUserIds'), targetDeptIds: added('targetDeptIds') };
  const update = call.db
    .updateTable('notices')
    .set({ ...columnsOf(form), updateTime: call.now })
    .where('id', '=', id)
    .returning('createBy');
  const [{ createBy }] = await Promise.all([
    update.executeTakeFirstOrThrow(),
    refuseChosenBeyond(call, newlyChosen),
  ]);
  await keepImages(call, id, form);
  await takeRoom(call, createBy, sizeOf(form) - sizeOf(stored));
  call.record('notices', id, loggedEdit(stored, form));
  return null;
}

export async function deleteNotice(call: WriteCall, id: string, base: Fields | undefined) {
  const stored = await findNotice(call.db, call.actor, id);
  if (!stored) return;
  refusePublished(stored);
  refuseUnseenChanges(storedForm, stored, base);
  await releaseImages(call, { resource: 'notices', recordId: id });
  const { createBy } = await call.db
    .deleteFrom('notices')
    .where('id', '=', id)
    .returning('createBy')
    .executeTakeFirstOrThrow();
  freeRoom(call, [{ userId: createBy, bytes: sizeOf(stored) }]);
  call.record('notices', id, { before: logged(stored) });
}

export async function publishNotice(call: WriteCall, id: string, base: Fields | undefined) {
  const { db, actor } = call;
  const stored = await getNotice(db, actor, id);
  if (stored.publishStatus === published)
    throw ruleBroken({ en: 'This notice is already published', zh: '该通知已发布' });
  refuseUnseenChanges(storedForm, stored, base);

  const recipients = await fixRecipients(call, id, stored);
  // The time tells one publication from the next.
  const publishTime = Math.max(call.now, stored.publishTime ? Date.parse(stored.publishTime) + 1 : 0);
  await db
    .updateTable('notices')
    .set({
      publishStatus: published,
      publishTime,
      recipientCount: recipients,
      remindTime: null,
      revokeTime: null,
      updateTime: call.now,
    })
    .set({
      publisherName: actor.nickname,
      publisherNameFold: foldedOrNull(actor.nickname),
      publisherNamePinyin: pinyinOrNull(actor.nickname, 'person'),
    })
    .where('id', '=', id)
    .execute();
  call.stamp('my-notices', [id]);
  await announce(call, {
    notice: { ...stored, publishTime: new Date(publishTime).toISOString() },
    recipients,
  });
  return null;
}

export async function revokeNotice(call: WriteCall, id: string) {
  const { db, now, actor } = call;
  if ((await getNotice(db, actor, id)).publishStatus !== published)
    throw ruleBroken({ en: 'Only a published notice can be revoked', zh: '只有已发布的通知可以撤回' });
  await refuseRecipientsBeyond(call, id);
  await db.deleteFrom('recipientBlocks').where('noticeId', '=', id).execute();
  await db
    .updateTable('notices')
    .set({ publishStatus: revoked, recipientCount: null, revokeTime: now, updateTime: now })
    .where('id', '=', id)
    .execute();
  call.record('notices', id, {});
  call.stamp('my-notices', [id]);
  return null;
}
