import { sql } from 'kysely';
import { minute, second } from '../../clock';
import { batches } from '../../db/batches';
import type { Database } from '../../db/database';
import type { Db } from '../../db/schema';

export const quarterOf = (time: number) => Math.floor(time / (15 * minute));

/** 26 hours. No day is longer, so all longer absences can share one row. */
const longestAbsence = 104;

const storeAfterMs = second;

type Committing = Pick<Database, 'commit'>;

/** Who came in one quarter hour, and how many actions each took. */
interface Quarter {
  quarterHour: number;
  actionsByUser: Map<string, number>;
}

/** A user whom another node, or this one before a restart, has counted in this quarter is not counted again. */
async function tally(db: Db, quarterHour: number, people: [userId: string, actions: number][]) {
  const known = await db
    .selectFrom('visitors')
    .select(['userId', 'lastQuarter'])
    .where(
      'userId',
      'in',
      people.map(([userId]) => userId),
    )
    .execute();
  const lastQuarterOf = new Map(known.map(({ userId, lastQuarter }) => [userId, lastQuarter]));

  const sums = new Map<number, { visitors: number; actions: number }>();
  const visitors = people.map(([userId, actions]) => {
    const quarterBefore = lastQuarterOf.get(userId) ?? 0;
    const quartersAway = Math.min(Math.max(quarterHour - quarterBefore, 0), longestAbsence);
    const sum = sums.get(quartersAway) ?? { visitors: 0, actions: 0 };
    sums.set(quartersAway, {
      visitors: sum.visitors + Math.sign(quartersAway),
      actions: sum.actions + actions,
    });
    // A count overtaken at the turn of a quarter must not make its user arrive twice.
    const lastQuarter = quarterBefore === quarterHour + 1 ? quarterBefore : quarterHour;
    return { userId, lastQuarter, quarterBefore, actions };
  });

  await db
    .insertInto('visitors')
    .values(visitors)
    .onConflict((conflict) =>
      conflict.column('userId').doUpdateSet({
        lastQuarter: sql`excluded.last_quarter`,
        quarterBefore: sql`excluded.quarter_before`,
        actions: sql`visitors.actions + excluded.actions`,
      }),
    )
    .execute();
  await db
    .insertInto('activity')
    .values([...sums].map(([quartersAway, sum]) => ({ quarterHour, quartersAway, ...sum })))
    .onConflict((conflict) =>
      conflict.columns(['quarterHour', 'quartersAway']).doUpdateSet({
        visitors: sql`activity.visitors + excluded.visitors`,
        actions: sql`activity.actions + excluded.actions`,
      }),
    )
    .execute();
}

/** Needs no turn in a queue: a node stores one lot at a time, and no other write touches these tables. */
const storeQuarters = (database: Committing, quarters: Quarter[]) =>
  database.commit('session', ['activity'], async ({ db }) => {
    for (const { quarterHour, actionsByUser } of quarters)
      for (const people of batches([...actionsByUser])) await tally(db, quarterHour, people);
    return { result: undefined, deferred: [], inCommitOrder: [] };
  });

export type ActivityCounter = ReturnType<typeof activityCounter>;

/**
 * Counts visits and actions for the dashboard. Every write would otherwise wait for the same few rows, so the counts
 * gather in memory and are stored a second later. A process that is killed loses that second's.
 */
export function activityCounter(database: Committing, onFault: (error: unknown) => void) {
  const unstored: Quarter[] = [];
  let seen = { quarterHour: 0, userIds: new Set<string>() };
  let storing = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  function store() {
    clearTimeout(timer);
    timer = undefined;
    storing = storing.then(async () => {
      const quarters = unstored.splice(0);
      if (quarters.length === 0) return;
      await storeQuarters(database, quarters).catch((error: unknown) => {
        unstored.unshift(...quarters);
        onFault(error);
      });
    });
    return storing;
  }

  function add(userId: string, quarterHour: number, actions: number) {
    let quarter = unstored.at(-1);
    if (quarter?.quarterHour !== quarterHour)
      unstored.push((quarter = { quarterHour, actionsByUser: new Map() }));
    quarter.actionsByUser.set(userId, (quarter.actionsByUser.get(userId) ?? 0) + actions);
    timer ??= setTimeout(() => void store(), storeAfterMs).unref();
  }

  return {
    /** For every request. Only a user's first in a quarter hour leads to a write. */
    visit(userId: string, now: number) {
      const quarterHour = quarterOf(now);
      if (quarterHour !== seen.quarterHour) seen = { quarterHour, userIds: new Set() };
      if (!seen.userIds.has(userId)) add(userId, quarterHour, 0);
      seen.userIds.add(userId);
    },
    /** For a write that has committed: a refusal or a repeat counts nothing. */
    action: (userId: string, now: number) => add(userId, quarterOf(now), 1),
    /** Stores what has been counted so far. It never fails: what cannot be stored is kept for the next time. */
    store,
  };
}
