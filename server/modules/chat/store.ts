import { type Selectable, sql } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { ChatMessage, Person } from '#contract/chat';
import type { Db, Tables } from '../../db/schema';
import type { Tx } from '../../db/transaction';

type Stored = Selectable<Tables['chatMessages']> & { nickname: string | null; avatar: string | null };

export const messagesIn = (db: Db) =>
  db
    .selectFrom('chatMessages')
    .leftJoin('users', 'users.id', 'senderId')
    .selectAll('chatMessages')
    .select(['nickname', 'avatar']);

export function present({
  senderId,
  senderName,
  nickname,
  avatar,
  createTime,
  ...rest
}: Stored): ChatMessage {
  const sender = { id: senderId, nickname: nickname ?? senderName, avatar: avatar ?? '' };
  return { ...rest, sender, createTime: new Date(createTime).toISOString() };
}

export async function findMessage(db: Db, id: string) {
  const stored = await messagesIn(db).where('chatMessages.id', '=', id).executeTakeFirst();
  return stored && present(stored);
}

/** Those of these messages that still exist, in the order of their ids here. */
export async function findMessages(db: Db, ids: readonly string[]) {
  const stored = await messagesIn(db).where('chatMessages.id', 'in', ids).execute();
  const byId = new Map(stored.map((message) => [message.id, present(message)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

export const lastEvent = (db: Db) =>
  db
    .selectFrom('chatMessages')
    .select(['id', 'revision'])
    .orderBy('revision', 'desc')
    .limit(1)
    .executeTakeFirst();

/** Whether a message has this id, or had it and has expired. */
export async function wasSent(db: Db, id: string) {
  const expired = db.selectFrom('expiredMessages').select('id').where('id', '=', id);
  return Boolean(
    await db
      .selectFrom('chatMessages')
      .select('id')
      .where('id', '=', id)
      .unionAll(expired)
      .executeTakeFirst(),
  );
}

export const lastExpiredEvent = sql<number>`(
  select cast(value as integer) from server_state where name = 'lastExpiredChatEvent'
)`;

/** Only for a statement in commit order: events then become visible in order, and leave no holes. */
const nextRevision = sql<number>`(
  select coalesce(max(revision), 0) + 1
  from (select max(revision) as revision from chat_messages union all select ${lastExpiredEvent}) as latest
)`;

interface NewMessage {
  id?: string | undefined;
  sender: Pick<Person, 'id' | 'nickname'>;
  content: string;
  /** If not now. Messages stand in the order in which they were added, whatever their times. */
  time?: number;
}

/** Adds a message at the end of the room, and returns its id. */
export function insertMessage(tx: Tx, { id = uuid(), sender, content, time = tx.now }: NewMessage) {
  const from = { senderId: sender.id, senderName: sender.nickname };
  tx.deferInCommitOrder(
    tx.db
      .insertInto('chatMessages')
      .values({ id, position: nextRevision, revision: nextRevision, ...from, content, createTime: time }),
  );
  tx.publish({ type: 'chat', messageId: id });
  return id;
}

export function eraseMessage(tx: Tx, id: string, removedBy: NonNullable<ChatMessage['removedBy']>) {
  tx.deferInCommitOrder(
    tx.db
      .updateTable('chatMessages')
      .set({ content: '', removedBy, revision: nextRevision })
      .where('id', '=', id),
  );
  tx.publish({ type: 'chat', messageId: id });
}
