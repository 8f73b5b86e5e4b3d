import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders } from './builders';

export async function createActivityTables(db: Kysely<unknown>, engine: Engine) {
  const { table, texts, integers } = builders(db, engine);
  await table('activity')
    .$call(integers('quarterHour', 'actions'))
    .$call(texts('userId'))
    .addPrimaryKeyConstraint('activityKey', ['quarterHour', 'userId'])
    .execute();
}
