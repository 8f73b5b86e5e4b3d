// Taking turns at the table of deliveries. A node that takes a row puts it off for a while, so no other sends it, and
// one that dies loses nothing.
import type { ExpressionBuilder } from 'kysely';
import { minute, second } from '../../clock';
import type { Job } from '../../db/deliveries';
import type { Tables } from '../../db/schema';
import { type Storage, transactAs, type Tx } from '../../db/transaction';
import { clockSlackMs } from '../../stored-times';

/** Longer than the slowest mail server is waited for. */
const claimMs = 2 * minute;

/** After each failure in turn: about a day in all. */
const pausesMs = [5 * second, 30 * second, ...[2, 5, 15, 30, 60, 120, 240, 480, 480].map((n) => n * minute)];

const longestPauseMs = Math.max(...pausesMs);

export interface Claimed {
  id: string;
  job: Job;
  /** This one included. */
  tries: number;
}

/** How a try ended. */
export interface Outcome {
  /** For the server's log. It holds no address and no text. */
  failure?: string;
  /** Set if another try may succeed: the least time to wait for it. */
  retryAfterMs?: number;
  /** Runs in the transaction that removes the row, if no other node has. */
  finish?: (tx: Tx) => Promise<unknown>;
}

/** A row that was put off while the clock was ahead would otherwise wait until that date. */
const isDue = (now: number) => (row: ExpressionBuilder<Tables, 'deliveries'>) =>
  row('dueAt', '<=', now).or('setAt', '>', now + clockSlackMs);

export async function dueLanes({ db, clock }: Storage) {
  const rows = await db
    .selectFrom('deliveries')
    .select('lane')
    .distinct()
    .where(isDue(clock.now()))
    .execute();
  return rows.map(({ lane }) => lane);
}

export const claim = (storage: Storage, lane: Job['lane'], most: number) =>
  transactAs(
    storage,
    { kind: 'ordinary', locks: ['deliveries'] },
    async ({ db, now }): Promise<Claimed[]> => {
      const due = db.selectFrom('deliveries').select('id').where('lane', '=', lane).where(isDue(now));
      const rows = await db
        .updateTable('deliveries')
        .set((row) => ({ tries: row('tries', '+', 1), dueAt: now + claimMs, setAt: now }))
        .where('id', 'in', due.orderBy('dueAt').limit(most))
        .returning(['id', 'job', 'tries'])
        .execute();
      return rows.map((row) => ({ ...row, job: JSON.parse(row.job) as Job }));
    },
  );

/** Removes a delivery, or puts it off for another try. Resolves with whether there will be one. */
export const settle = (storage: Storage, { id, tries }: Claimed, { retryAfterMs, finish }: Outcome) =>
  transactAs(storage, { kind: 'ordinary' }, async (tx) => {
    const { db, now } = tx;
    const pauseMs = pausesMs[tries - 1];
    if (retryAfterMs !== undefined && pauseMs) {
      const dueAt = now + Math.min(Math.max(pauseMs, retryAfterMs), longestPauseMs);
      await db.updateTable('deliveries').set({ dueAt, setAt: now }).where('id', '=', id).execute();
      return true;
    }
    const { numDeletedRows } = await db.deleteFrom('deliveries').where('id', '=', id).executeTakeFirst();
    if (numDeletedRows > 0) await finish?.(tx);
    return false;
  });
