import type { Kysely } from 'kysely';
import type { Engine } from '../schema';
import { builders, orElse } from './builders';

/** Gives users an employee number and a job title. Both start empty, as they read on a device that has the row already. */
export async function addJobDetails(db: Kysely<unknown>, engine: Engine) {
  const { text } = builders(db, engine);
  const users = db.schema.alterTable('users');
  for (const value of ['employeeNumber', 'jobTitle'])
    await users.addColumn(value, text, orElse('')).execute();
  for (const key of ['employeeNumberFold', 'jobTitleFold', 'jobTitlePinyin'])
    await users.addColumn(key, text).execute();
}
