import { type Kysely, sql } from 'kysely';
import { v7 as uuid } from 'uuid';
import { fold } from '#contract/fold';
import type { Engine } from '../schema';
import { builders, primary, required } from './builders';
import { resendRows } from './rewrite-rows';

/** When the database was last written to; nothing if it is new. The clock of this moment may be wrong. */
async function lastWriteTime(db: Kysely<unknown>) {
  const { rows } = await sql<{ time: number | null }>`
    select max(time) as time from (
      select max(time) as time from revisions union all select max(time) from audit_log
    ) as latest`.execute(db);
  return rows[0]?.time;
}

async function addChatRetention(db: Kysely<unknown>, time: number) {
  const [id, name, key] = [uuid(), 'Chat retention', 'chat.retention-days'];
  // A team's own key of this name must not start to remove messages.
  const ownKey = `${key}.own`;
  await sql`update config set config_key = ${ownKey}, config_key_fold = ${fold(ownKey)}
    where config_key_fold = ${fold(key)}`.execute(db);
  await sql`insert into config (id, create_time, update_time, config_name, config_name_fold,
      config_key, config_key_fold, config_value, config_value_fold, remark)
    values (${id}, ${time}, ${time}, ${name}, ${fold(name)}, ${key}, ${fold(key)}, '0', '0', '')`.execute(db);
  await sql`insert into changes (resource, id, revision) values ('config', ${id}, 0)`.execute(db);
  await resendRows(db, 'config', sql`select id from config where config_key in (${key}, ${ownKey})`);
}

/** What the clean-up, the sums of refusals and the cap on stored bytes need. */
export async function prepareRetention(db: Kysely<unknown>, engine: Engine) {
  const { text, table, index } = builders(db, engine);
  const log = db.schema.alterTable('auditLog');
  const statements = [
    index('sessions', 'lastSeenAt'),
    index('captchas', 'expiresAt'),
    index('signInFailures', 'lastFailedAt'),
    index('sentCodes', 'sentAt'),
    index('wrongCodes', 'time'),
    index('formerUsers', 'deleteTime'),
    index('formerDepartments', 'deleteTime'),
    index('chatMessages', 'createTime'),
    table('expiredMessages')
      .addColumn('id', text, primary)
      .modifyEnd(engine === 'sqlite' ? sql`without rowid` : sql``),

    log.addColumn('series', text),
    log.addColumn('placeInSeries', 'integer'),
    log.addColumn('repeats', 'integer'),
    log.addColumn('lastTime', 'bigint'),
    index('auditLog', 'series', 'placeInSeries').unique().where('series', 'is not', null),

    table('storedBytes').addColumn('userId', text, primary).addColumn('bytes', 'bigint', required),
    sql`insert into stored_bytes (user_id, bytes)
      select user_id, sum(bytes) from (
        select create_by as user_id, octet_length(bytes) as bytes from images
        union all select create_by, octet_length(content) from notices
        union all select sender_id, octet_length(content) from chat_messages
      ) as held group by user_id`,
  ];
  for (const statement of statements) await statement.execute(db);

  // A new database gets these with its first data.
  const time = await lastWriteTime(db);
  if (!time) return;
  await sql`insert into server_state (name, value) values ('trustedTime', ${String(time)})`.execute(db);
  await addChatRetention(db, time);
}
