import { chatApi } from '#contract/chat';
import { limits } from '#contract/limits';
import { holds } from '#contract/permissions';
import { byPinyin } from '../../db/pinyin';
import { freeRoom, takeRoom } from '../../db/stored-bytes';
import { namedRecords, ordinaryWrite, read } from '../../http/route';
import { forbidden, invalidField } from '../../refusal';
import { holdersAmong } from '../access/grants';
import { messagesAfter, messagesBefore } from './history';
import { eraseMessage, findMessage, insertMessage, wasSent } from './store';

// The audit log says who sent or removed whose message. It never holds the text, which must be erasable.

export const chatRoutes = (onlineUsers: () => string[]) => [
  read(chatApi.history, ({ db, query: { before, after, limit } }) =>
    after ? messagesAfter(db, after, limit) : messagesBefore(db, before, limit),
  ),

  ordinaryWrite(chatApi.send, namedRecords('chat'), async (call) => {
    const { db, actor, body } = call;
    const [isRepeat] = await Promise.all([
      body.id && wasSent(db, body.id),
      takeRoom(call, actor.id, Buffer.byteLength(body.content)),
    ]);
    if (isRepeat)
      throw invalidField('id', { en: 'A message with this id has been sent', zh: '该 ID 的消息已发送过' });
    const id = insertMessage(call, { id: body.id || undefined, sender: actor, content: body.content });
    call.audit({ recordId: id, name: actor.nickname });
    return { id };
  }),

  ordinaryWrite(chatApi.remove, namedRecords('chat'), async (call) => {
    const { db, actor, params } = call;
    const message = await findMessage(db, params.id);
    if (!message || message.removedBy) return null;

    const isOwn = message.sender.id === actor.id;
    if (!isOwn && !holds(actor, 'sys:chat:moderate')) {
      throw forbidden({
        en: 'Only a moderator can delete someone else’s message',
        zh: '只有聊天室管理员才能删除他人的消息',
      });
    }
    eraseMessage(call, message.id, isOwn ? 'author' : 'moderator');
    freeRoom(call, [{ userId: message.sender.id, bytes: Buffer.byteLength(message.content) }]);
    call.audit({ recordId: message.id, before: { senderName: message.sender.nickname } });
    return null;
  }),

  read(chatApi.online, async ({ db }) => {
    const ids = await holdersAmong(db, chatApi.online.access, onlineUsers());
    if (ids.length === 0) return { list: [], total: 0 };
    const list = await db
      .selectFrom('users')
      .select(['id', 'nickname', 'avatar'])
      .where('id', 'in', ids)
      .orderBy(byPinyin('nickname'))
      .orderBy('id')
      .limit(limits.chatPage)
      .execute();
    return { list, total: ids.length };
  }),
];
