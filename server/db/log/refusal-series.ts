import { createHash } from 'node:crypto';
import { type Insertable, sql } from 'kysely';
import { limits } from '#contract/limits';
import { minute } from '../../clock';
import type { Db, Tables } from '../schema';

const periodMs = 60 * minute;

/** An entry that stands for refusals about several records names none of them. */
const unlessRecordsDiffer = (column: string, otherwise = sql`null`) =>
  sql<string | null>`case when audit_log.record_id is not distinct from excluded.record_id
    then ${sql.ref(`auditLog.${column}`)} else ${otherwise} end`;

/**
 * The statement that logs a refusal. The first few of one caller, call and outcome in an hour get an entry each, and
 * all later ones share the next. Two that take one place at the same moment share it too, so none goes uncounted.
 */
export function refusalStatement(db: Db, caller: string, row: Insertable<Tables['auditLog']>) {
  const series = createHash('sha256')
    .update(`${caller} ${row.action} ${row.outcome} ${Math.floor(row.time / periodMs)}`)
    .digest('base64url')
    .slice(0, 22);
  const placeInSeries = db
    .selectFrom('auditLog as earlier')
    .select(({ fn }) => fn.countAll<number>().as('entries'))
    .where('earlier.series', '=', series)
    .where('earlier.placeInSeries', '<', limits.refusalsLogged);

  return db
    .insertInto('auditLog')
    .values({ ...row, series, placeInSeries })
    .onConflict((conflict) =>
      conflict
        .columns(['series', 'placeInSeries'])
        .where('series', 'is not', null)
        .doUpdateSet({
          repeats: sql`coalesce(audit_log.repeats, 0) + 1`,
          lastTime: sql`case when audit_log.last_time > excluded.time then audit_log.last_time else excluded.time end`,
          recordId: unlessRecordsDiffer('recordId'),
          recordName: unlessRecordsDiffer('recordName'),
          recordNameFold: unlessRecordsDiffer('recordNameFold'),
          searchFold: unlessRecordsDiffer('searchFold', sql`audit_log.address`),
        }),
    );
}
