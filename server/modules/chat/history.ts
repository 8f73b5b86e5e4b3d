import { type ChatHistory, cursorAt } from '#contract/chat';
import { codes } from '#contract/codes';
import type { Db } from '../../db/schema';
import { Refusal } from '../../refusal';
import { findMessage, lastEvent, messagesIn, present } from './store';

/** The latest messages, or those just before a position. */
export async function messagesBefore(
  db: Db,
  before: number | undefined,
  limit: number,
): Promise<ChatHistory> {
  // Read first: whatever happens between the two queries then comes again with the next call.
  const head = await lastEvent(db);
  const found = await messagesIn(db)
    .where('position', '<', before ?? (head?.revision ?? 0) + 1)
    .orderBy('position', 'desc')
    .limit(limit + 1)
    .execute();
  return {
    list: found.slice(0, limit).map(present).toReversed(),
    more: found.length > limit,
    cursor: head ? cursorAt(head) : '',
  };
}

const unknownCursor = () =>
  new Refusal(409, codes.conflict, {
    en: 'This cursor is not from this chat room, or its message has expired; load the latest messages again',
    zh: '该游标不属于此聊天室，或其消息已过期，请重新加载最新消息',
  });

async function revisionAt(db: Db, cursor: string) {
  const [, digits, id = ''] = /^(\d+)\.(.+)$/.exec(cursor) ?? [];
  const anchor = await findMessage(db, id);
  const revision = Number(digits);
  if (anchor?.position === revision || anchor?.revision === revision) return revision;
  throw unknownCursor();
}

/** The messages that were posted or removed since a cursor. */
export async function messagesAfter(db: Db, cursor: string, limit: number): Promise<ChatHistory> {
  const found = await messagesIn(db)
    .where('revision', '>', await revisionAt(db, cursor))
    .orderBy('revision')
    .limit(limit + 1)
    .execute();
  const list = found.slice(0, limit).map(present);
  const last = list.at(-1);
  const oldest = await db
    .selectFrom('chatMessages')
    .select('createTime')
    .orderBy('createTime')
    .limit(1)
    .executeTakeFirst();
  // The cursor's own message was there a moment ago.
  if (!oldest) throw unknownCursor();
  const keptSince = new Date(oldest.createTime).toISOString();
  return { list, more: found.length > limit, cursor: last ? cursorAt(last) : cursor, keptSince };
}
