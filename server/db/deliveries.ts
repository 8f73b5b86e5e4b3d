// What is to reach people outside the console waits in a table. A write adds one row with its commit, however many
// people it concerns, and waits for nothing else. modules/deliveries expands that into a row for each, and sends those.
import { sql } from 'kysely';
import { v7 as uuid } from 'uuid';
import type { ContactType } from '#contract/profile';
import type { Tx } from './transaction';

/** One publication of a notice. A reminder is of the same publication. */
export interface NoticeItem {
  kind: 'notice';
  id: string;
  publishTime: number;
  isReminder?: true | undefined;
}

export interface WorkItem {
  kind: 'assigned' | 'returned';
  id: string;
  typeKey: string;
}

/** Each job goes in the lane that it names, so that a slow mail server holds up no push. */
export type Job =
  | { lane: 'expand'; by: 'push'; item: NoticeItem }
  | { lane: 'expand'; by: 'push'; item: WorkItem; userId: string }
  | { lane: 'expand'; by: 'message'; item: NoticeItem }
  | { lane: 'push'; sessionId: string; item: NoticeItem | WorkItem }
  | { lane: 'message'; channel: ContactType; userId: string; item: NoticeItem };

export const rowOf = (job: Job, now: number, waitMs = 0) => ({
  id: uuid(),
  lane: job.lane,
  job: JSON.stringify(job),
  tries: 0,
  dueAt: now + waitMs,
  setAt: now,
});

export const queueJob = ({ db, now, defer }: Tx, job: Job, waitMs?: number) =>
  defer(db.insertInto('deliveries').values(rowOf(job, now, waitMs)));

/** Tells someone of a record that now waits for them, unless they did it themselves or take no notifications. */
export function pushWork(
  { db, now, defer, actor }: Tx & { actor: { id: string } },
  userId: string | null,
  item: WorkItem,
) {
  if (!userId || userId === actor.id) return;
  const { id, lane, job } = rowOf({ lane: 'expand', by: 'push', item, userId }, now);
  const time = sql`cast(${now} as bigint)`;
  const statement = sql`insert into deliveries (id, lane, job, tries, due_at, set_at)
    select ${id}, ${lane}, ${job}, 0, ${time}, ${time}
    where exists (select 1 from push_subscriptions where user_id = ${userId})`;
  defer({ compile: () => statement.compile(db) });
}
