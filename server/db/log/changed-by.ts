import type { Conflict } from '#contract/codes';
import type { Db } from '../schema';

/** A conflict is about recent changes, and a much edited record has a long log. */
const entriesSearched = 100;

/** Who last changed each of these fields of a record, and when. The log may have been cleaned since. */
export async function changedBy(db: Db, recordId: string, fields: readonly string[]) {
  const entries = await db
    .selectFrom('auditLog')
    .select(['nickname', 'time', 'changes'])
    .where('recordId', '=', recordId)
    .where('changes', 'is not', null)
    .orderBy('id', 'desc')
    .limit(entriesSearched)
    .execute();

  const found: NonNullable<Conflict['changedBy']> = {};
  for (const { nickname, time, changes } of entries) {
    const changed = JSON.parse(changes ?? '{}') as object;
    for (const field of fields) {
      if (nickname && Object.hasOwn(changed, field))
        found[field] ??= { name: nickname, time: new Date(time).toISOString() };
    }
  }
  return found;
}
