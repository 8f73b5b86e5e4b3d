import { type Kysely, sql, type SqlBool } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse, partOf, primary, required } from './builders';

/** The files of records, and their bytes in the pieces in which they came. */
export async function createAttachmentTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, integers, index } = builders(db, engine);

  await table('attachments')
    .addColumn('id', text, primary)
    .$call(texts('typeKey', 'recordId', 'createBy'))
    .$call(integers('isPicture'))
    .addColumn('createTime', 'bigint', required)
    .addColumn('name', text, orElse(''))
    .addColumn('type', text, orElse(''))
    .addColumn('sha256', text, orElse(''))
    .addColumn('size', 'integer', orElse(0))
    .addColumn('thumbnailSize', 'integer', orElse(0))
    .addColumn('received', 'integer', orElse(0))
    .addColumn('arrived', 'integer', orElse(0))
    .addColumn('lastPieceTime', 'bigint')
    .addColumn('binTime', 'bigint')
    .execute();
  await index('attachments', 'recordId').execute();
  for (const column of ['lastPieceTime', 'binTime'])
    await index('attachments', column)
      .where(sql<SqlBool>`${sql.ref(column)} is not null`)
      .execute();

  await table('attachmentPieces')
    .addColumn('attachmentId', text, partOf('attachments.id'))
    .$call(integers('startAt', 'endAt'))
    .addColumn('bytes', engine === 'postgres' ? 'bytea' : 'blob', required)
    .addPrimaryKeyConstraint('attachment_pieces_pkey', ['attachmentId', 'endAt'])
    .execute();
}
