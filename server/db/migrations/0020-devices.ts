import { type Kysely, sql } from 'kysely';
import { v7 as uuid } from 'uuid';
import { fold } from '#contract/fold';
import type { Engine } from '../schema';
import { builders, orElse, partOf, primary, required } from './builders';
import { resendRows } from './rewrite-rows';

async function addIdleLockSetting(db: Kysely<unknown>) {
  const { rows } = await sql<{ time: number | null }>`select max(time) as time from revisions`.execute(db);
  const time = rows[0]?.time;
  // A new database gets it with its first data.
  if (!time) return;

  const [id, name, key] = [uuid(), 'Idle time before locking', 'device.idle-lock-minutes'];
  const ownKey = `${key}.own`;
  await sql`update config set config_key = ${ownKey}, config_key_fold = ${fold(ownKey)}
    where config_key_fold = ${fold(key)}`.execute(db);
  await sql`insert into config (id, create_time, update_time, config_name, config_name_fold,
      config_key, config_key_fold, config_value, config_value_fold, remark)
    values (${id}, ${time}, ${time}, ${name}, ${fold(name)}, ${key}, ${fold(key)}, '5', '5', '')`.execute(db);
  await sql`insert into changes (resource, id, revision) values ('config', ${id}, 0)`.execute(db);
  await resendRows(db, 'config', sql`select id from config where config_key in (${key}, ${ownKey})`);
}

/** Devices, the people on them and their keys; the device of a session and of a log entry. */
export async function createDeviceTables(db: Kysely<unknown>, engine: Engine) {
  const { text, table, texts, nullableTexts, index } = builders(db, engine);
  const withWork = (name: string) =>
    table(name)
      .addColumn('unsent', 'bigint', orElse(0))
      .addColumn('unsentSince', 'bigint')
      .addColumn('parked', 'bigint', orElse(0))
      .addColumn('parkedSince', 'bigint');
  const log = db.schema.alterTable('auditLog');

  const statements = [
    withWork('devices')
      .addColumn('id', text, primary)
      .addColumn('name', text, orElse(''))
      .$call(nullableTexts('nameFold', 'namePinyin'))
      .$call(texts('ownerId', 'address', 'userAgent'))
      .addColumn('isShared', 'integer', orElse(0))
      .addColumn('sharingVersion', 'bigint', orElse(0))
      .addColumn('state', text, orElse('active'))
      .addColumn('stateTime', 'bigint')
      .addColumn('lostTime', 'bigint')
      .addColumn('createTime', 'bigint', required)
      .addColumn('lastContactAt', 'bigint', required)
      .addColumn('lastSyncAt', 'bigint')
      .addColumn('release', text, orElse(''))
      .addColumn('clockErrorMs', 'bigint', orElse(0))
      .addColumn('persistent', 'integer')
      .addColumn('usedBytes', 'bigint')
      .addColumn('quotaBytes', 'bigint'),
    index('devices', 'lastContactAt'),

    withWork('devicePeople')
      .addColumn('deviceId', text, partOf('devices.id'))
      .$call(texts('userId'))
      .addColumn('hasSignedIn', 'integer', orElse(0))
      .addColumn('isRemoved', 'integer', orElse(0))
      .addColumn('dataKey', text)
      .addPrimaryKeyConstraint('device_people_pkey', ['deviceId', 'userId']),
    index('devicePeople', 'userId'),

    table('sealingKeys')
      .addColumn('id', text, primary)
      .addColumn('deviceId', text, partOf('devices.id'))
      .$call(texts('userId', 'secret'))
      .addColumn('sessionId', text, (column) => column.references('sessions.id').onDelete('set null'))
      .addColumn('position', 'bigint', orElse(0)),
    index('sealingKeys', 'sessionId').unique(),
    index('sealingKeys', 'deviceId'),

    table('parcelVerdicts')
      .addColumn('sessionId', text, partOf('sessions.id'))
      .addColumn('number', 'bigint', required)
      .$call(texts('note'))
      .addColumn('time', 'bigint', required)
      .addPrimaryKeyConstraint('parcel_verdicts_pkey', ['sessionId', 'number']),
    index('parcelVerdicts', 'time'),

    db.schema.alterTable('sessions').addColumn('deviceId', text),
    index('sessions', 'deviceId'),
    log.addColumn('deviceName', text),
    log.addColumn('isCarried', 'integer'),
  ];
  for (const statement of statements) await statement.execute();
  await addIdleLockSetting(db);
}
