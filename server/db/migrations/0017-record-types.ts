import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse, partOf, primary, required } from './builders';

/** The fixed tables that hold every record type and its records, and the bin. */
export async function createRecordTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, managed, texts, nullableTexts, integers, index } = builders(db, engine);

  await table('recordTypes')
    .addColumn('key', text, primary)
    .$call(texts('tag'))
    .$call(integers('version', 'downloadVersion', 'coded'))
    .addColumn('lastNumber', 'bigint', orElse(0))
    .addColumn('records', 'bigint', orElse(0))
    .addColumn('keptFrom', 'bigint', required)
    .addColumn('updateTime', 'bigint', required)
    .execute();
  await table('recordTypeVersions')
    .addColumn('key', text, partOf('recordTypes.key'))
    .$call(integers('version'))
    .$call(texts('definition'))
    .addPrimaryKeyConstraint('record_type_versions_pkey', ['key', 'version'])
    .execute();

  await managed('records')
    .$call(texts('type', 'createBy'))
    .addColumn('number', 'bigint', required)
    .$call(nullableTexts('deptId', 'state', 'assigneeId', 'lastStep'))
    .$call(texts('texts', 'content'))
    .execute();
  for (const column of ['createTime', 'updateTime', 'number'])
    await index('records', 'type', column, 'id').execute();
  for (const column of ['createBy', 'assigneeId', 'deptId', 'state'])
    await index('records', column, 'type', 'createTime').execute();

  await table('recordKeys')
    .addColumn('recordId', text, partOf('records.id'))
    .$call(texts('type', 'field', 'value'))
    .$call(nullableTexts('fold', 'pinyin'))
    .addPrimaryKeyConstraint('record_keys_pkey', ['recordId', 'field', 'value'])
    .execute();
  await index('recordKeys', 'type', 'field', 'value', 'recordId').execute();

  await table('recordEvents')
    .$call(texts('recordId'))
    .$call(integers('place'))
    .$call(texts('id', 'kind', 'userId', 'text', 'changes'))
    .$call(nullableTexts('step'))
    .addColumn('time', 'bigint', required)
    .addColumn('madeAt', 'bigint')
    .addPrimaryKeyConstraint('record_events_pkey', ['recordId', 'place'])
    .execute();

  await table('bin')
    .$call(texts('id', 'resource', 'name', 'code', 'deleteBy', 'content'))
    .$call(nullableTexts('nameFold', 'namePinyin', 'codeFold', 'createBy', 'assigneeId', 'deptId'))
    .addColumn('deleteTime', 'bigint', required)
    .addPrimaryKeyConstraint('bin_pkey', ['id', 'resource'])
    .execute();
  await index('bin', 'deleteTime').execute();

  await db.schema.alterTable('formerRecords').addColumn('assigneeId', text).execute();
}
