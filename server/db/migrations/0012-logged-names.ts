import type { Kysely } from 'kysely';
import { fold } from '#contract/fold';
import type { Engine } from '../schema';
import { builders } from './builders';
import { rowsOf, updateRows } from './rewrite-rows';

/** Gives each log entry its record's name to search by itself, for a reader who may not search its values. */
export async function foldLoggedNames(db: Kysely<unknown>, engine: Engine) {
  await db.schema.alterTable('auditLog').addColumn('recordNameFold', builders(db, engine).text).execute();
  for await (const rows of rowsOf(db, 'audit_log', ['record_name'])) {
    const named = rows.flatMap(({ id, record_name: json }) => {
      if (!json) return [];
      const { zh, en } = JSON.parse(json) as { zh: string; en: string };
      return { id, record_name_fold: [...new Set([zh, en])].map(fold).join('\n') };
    });
    await updateRows(db, 'audit_log', ['record_name_fold'], named);
  }
}
