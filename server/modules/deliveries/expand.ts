import { contacts, type ContactType } from '#contract/profile';
import { batches } from '../../db/batches';
import { type Job, rowOf } from '../../db/deliveries';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import type { Channels } from '../codes/channels';
import { outstandingOf } from '../recipients/outstanding';
import { findPublication } from './items';

type Expansion = Extract<Job, { lane: 'expand' }>;

/** The job for each subscription, mailbox or mobile that one job stands for. */
export async function jobsOf(db: Db, job: Expansion, channels: Channels): Promise<Job[]> {
  const { item } = job;
  if (item.kind === 'notice' && !(await findPublication(db, item))) return [];

  if (job.by === 'push') {
    const userIds = 'userId' in job ? [job.userId] : outstandingOf(db, item.id);
    const held = await db
      .selectFrom('pushSubscriptions')
      .select('sessionId')
      .where('userId', 'in', userIds)
      .execute();
    return held.map(({ sessionId }) => ({ lane: 'push', sessionId, item }));
  }

  const users = await outstandingOf(db, item.id).select(['email', 'mobile']).execute();
  return (Object.keys(channels) as ContactType[]).flatMap((channel) =>
    users
      .filter((user) => user[contacts[channel].field])
      .map(({ id }): Job => ({ lane: 'message', channel, userId: id, item: job.item })),
  );
}

export async function insertJobs({ db, now }: Tx, jobs: readonly Job[]) {
  for (const batch of batches(jobs))
    await db
      .insertInto('deliveries')
      .values(batch.map((job) => rowOf(job, now)))
      .execute();
}
