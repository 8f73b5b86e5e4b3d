import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse } from './builders';

/** Keeps a deleted department's name, for the records that still show it. */
export async function addFormerDepartmentNames(db: Kysely<unknown>, engine: Engine) {
  const { text } = builders(db, engine);
  await db.schema.alterTable('formerDepartments').addColumn('name', text, orElse('')).execute();
}
