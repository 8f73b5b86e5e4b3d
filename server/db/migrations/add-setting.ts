import { type Kysely, sql } from 'kysely';
import { v7 as uuid } from 'uuid';
import { fold } from '#contract/fold';
import { resendRows } from './rewrite-rows';

// Migrations use this, so it may be added to but not changed.

/** Gives a database in use a new built-in setting. One of an operator's own that had the key gets `.own` after it. */
export async function addSetting(db: Kysely<unknown>, key: string, name: string, value: string) {
  const { rows } = await sql<{ time: number | null }>`select max(time) as time from revisions`.execute(db);
  const time = rows[0]?.time;
  // A new database gets it with its first data.
  if (!time) return;

  const [id, ownKey] = [uuid(), `${key}.own`];
  await sql`update config set config_key = ${ownKey}, config_key_fold = ${fold(ownKey)}
    where config_key_fold = ${fold(key)}`.execute(db);
  await sql`insert into config (id, create_time, update_time, config_name, config_name_fold,
      config_key, config_key_fold, config_value, config_value_fold, remark)
    values (${id}, ${time}, ${time}, ${name}, ${fold(name)}, ${key}, ${fold(key)}, ${value}, ${fold(value)}, '')`.execute(
    db,
  );
  await sql`insert into changes (resource, id, revision) values ('config', ${id}, 0)`.execute(db);
  await resendRows(db, 'config', sql`select id from config where config_key in (${key}, ${ownKey})`);
}
