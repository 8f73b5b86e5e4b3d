import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, primary, required } from './builders';

export async function createChatTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, nullableTexts, integers, index } = builders(db, engine);
  const statements = [
    table('chatMessages')
      .addColumn('id', text, primary)
      .$call(integers('position', 'revision'))
      .addColumn('createTime', 'bigint', required)
      .$call(nullableTexts('removedBy'))
      .$call(texts('senderId', 'senderName', 'content')),
    index('chatMessages', 'position').unique(),
    index('chatMessages', 'revision').unique(),
  ];
  for (const statement of statements) await statement.execute();
}
