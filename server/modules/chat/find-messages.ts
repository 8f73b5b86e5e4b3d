import type { Db } from '../../db/schema';
import { messagesIn, present } from './store';

/** Those of these messages that still exist, in the order of their ids here. */
export async function findMessages(db: Db, ids: readonly string[]) {
  const stored = await messagesIn(db).where('chatMessages.id', 'in', ids).execute();
  const byId = new Map(stored.map((message) => [message.id, present(message)]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
