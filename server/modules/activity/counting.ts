import { sql } from 'kysely';
import { minute } from '../../clock';
import type { Db } from '../../db/schema';
import type { Route } from '../../http/route';

export const quarterOf = (time: number) => Math.floor(time / (15 * minute));

/** 26 hours. No day is longer, so all longer absences can share one row. */
const longestAbsence = 104;

/** Two statements that belong together: `db` is a transaction. */
async function tally(db: Db, userId: string, quarterHour: number, actions: number) {
  const { quarterBefore } = await db
    .insertInto('visitors')
    .values({ userId, lastQuarter: quarterHour, quarterBefore: 0, actions })
    .onConflict((conflict) =>
      conflict.column('userId').doUpdateSet({
        quarterBefore: sql`visitors.last_quarter`,
        // A request overtaken at the turn of a quarter must not make its user arrive twice.
        lastQuarter: sql`case visitors.last_quarter when ${quarterHour + 1} then visitors.last_quarter else ${quarterHour} end`,
        actions: sql`visitors.actions + ${actions}`,
      }),
    )
    .returning('quarterBefore')
    .executeTakeFirstOrThrow();

  const quartersAway = Math.min(Math.max(quarterHour - quarterBefore, 0), longestAbsence);
  const visitors = Math.sign(quartersAway);
  await db
    .insertInto('activity')
    .values({ quarterHour, quartersAway, visitors, actions })
    .onConflict((conflict) =>
      conflict.columns(['quarterHour', 'quartersAway']).doUpdateSet({
        visitors: sql`activity.visitors + ${visitors}`,
        actions: sql`activity.actions + ${actions}`,
      }),
    )
    .execute();
}

/**
 * Notes that a user is here. Only their first request in a quarter hour writes, and it does not wait for
 * the write lock. A restart or a second node writes again, and still counts them once.
 */
export function visitCounter(db: Db) {
  let quarter = 0;
  const noted = new Map<string, Promise<void>>();

  return (userId: string, now: number) => {
    if (quarterOf(now) !== quarter) noted.clear();
    quarter = quarterOf(now);
    let noting = noted.get(userId);
    if (!noting) {
      noting = db.transaction().execute((trx) => tally(trx, userId, quarterOf(now), 0));
      noting.catch(() => noted.delete(userId));
      noted.set(userId, noting);
    }
    return noting;
  };
}

type WriteRoute = Extract<Route, { kind: 'write' }>;

/** The write, counted as one action in the transaction that commits it: a refusal or a repeat counts nothing. */
export const counted = (route: WriteRoute): WriteRoute => ({
  ...route,
  async prepare(preparing, raw) {
    const commit = await route.prepare(preparing, raw);
    return async (call) => {
      const result = await commit(call);
      await tally(call.db, call.actor.id, quarterOf(call.now), 1);
      return result;
    };
  },
});
