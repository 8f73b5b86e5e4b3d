import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, partOf, primary, required } from './builders';

export async function createNoticeTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, managed, texts, nullableTexts, integers, index } = builders(db, engine);
  const statements = [
    managed('notices')
      .$call(texts('title', 'level', 'createBy'))
      .$call(nullableTexts('titleFold', 'levelFold', 'publisherName', 'publisherNameFold', 'deptId'))
      .$call(integers('type', 'targetType', 'publishStatus'))
      .addColumn('publishTime', 'bigint')
      .addColumn('revokeTime', 'bigint')
      // Last, so that SQLite reaches the other columns without reading past them.
      .$call(texts('targetUserIds', 'content')),
    table('noticeRecipients')
      .addColumn('noticeId', text, partOf('notices.id'))
      .addColumn('userId', text, partOf('users.id'))
      .addColumn('readTime', 'bigint')
      .addPrimaryKeyConstraint('noticeRecipientsKey', ['noticeId', 'userId']),
    index('noticeRecipients', 'userId', 'noticeId'),

    table('images')
      .addColumn('id', text, primary)
      .$call(texts('name', 'type', 'createBy'))
      .addColumn('touchedAt', 'bigint', required)
      .addColumn('bytes', engine === 'postgres' ? 'bytea' : 'blob', required),
    index('images', 'createBy'),
    table('imageUses')
      .addColumn('imageId', text, (column) => column.notNull().references('images.id'))
      .$call(texts('resource', 'recordId'))
      .addPrimaryKeyConstraint('imageUsesKey', ['resource', 'recordId', 'imageId']),
    index('imageUses', 'imageId'),
  ];
  for (const statement of statements) await statement.execute();
}
