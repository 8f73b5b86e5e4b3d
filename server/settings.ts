import { type Expression, sql } from 'kysely';
import type * as z from 'zod/mini';
import { type SettingKey, settings } from '#contract/config';
import { day } from './clock';
import type { Db } from './db/schema';

// Nothing is cached: each use reads the row, so a change is in force at once and on every node.

export async function setting<Key extends SettingKey>(db: Db, key: Key) {
  const row = await db
    .selectFrom('config')
    .select('configValue')
    .where('configKey', '=', key)
    .executeTakeFirstOrThrow();
  return settings[key].parse(row.configValue) as z.output<(typeof settings)[Key]>;
}

/** The instant that many days before `now`, worked out inside the query that needs it. */
export const daysAgo = (key: Extract<SettingKey, `${string}-days`>, now: number | Expression<number>) =>
  sql<number>`(select ${now} - cast(config_value as bigint) * ${day} from config where config_key = ${key})`;
