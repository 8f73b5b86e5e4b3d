import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, primary, required } from './builders';

/** API keys, and the key that started an import. */
export async function createApiKeys(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, nullableTexts, index } = builders(db, engine);
  const statements = [
    table('apiKeys')
      .addColumn('id', text, primary)
      .$call(texts('name', 'ending', 'makerId'))
      .$call(nullableTexts('nameFold', 'namePinyin', 'digest'))
      .addColumn('roleId', text, (column) => column.references('roles.id').onDelete('set null'))
      .addColumn('createTime', 'bigint', required)
      .addColumn('expiresAt', 'bigint')
      .addColumn('lastUsedAt', 'bigint'),
    index('apiKeys', 'digest').unique(),
    index('apiKeys', 'makerId'),
    db.schema.alterTable('userImports').addColumn('apiKeyId', text),
  ];
  for (const statement of statements) await statement.execute();
}
