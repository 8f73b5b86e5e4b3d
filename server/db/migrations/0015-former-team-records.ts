import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, required } from './builders';

/** Keeps whose a deleted record of a team's own list was, so that its history stays in that scope. */
export async function createFormerTeamRecords(db: Kysely<unknown>, engine: Engine) {
  const { table, texts, nullableTexts, index } = builders(db, engine);
  await table('formerRecords')
    .$call(texts('resource', 'id'))
    .$call(nullableTexts('createBy', 'deptId'))
    .addColumn('deleteTime', 'bigint', required)
    .addPrimaryKeyConstraint('former_records_pkey', ['resource', 'id'])
    .execute();
  await index('formerRecords', 'deleteTime').execute();
}
