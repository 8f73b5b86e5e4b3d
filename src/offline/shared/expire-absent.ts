import type { ClockReading } from '@/api/server-clock';
import { isAhead, isOld } from '../history/forget';
import { deleteWithin, historyOf } from './others-room';
import { presenceLock, type SharedDevice, type SharedStores } from './shared-database';

async function expire(store: SharedStores, userId: string, now: ClockReading) {
  const [person, history] = await Promise.all([store('people').get(userId), historyOf(store, userId)]);
  if (!person || history.length === 0) return;
  const { absentSince } = person;
  if (!absentSince || isAhead(absentSince, now)) await store('people').put({ ...person, absentSince: now });
  else if (isOld(absentSince, now)) await deleteWithin(store, history);
}

/**
 * Deletes the history of those who have stayed locked out for as long as it is kept. An item's own age cannot be read
 * without their key, but none is younger than their absence.
 */
export async function expireAbsent({ database, locks }: SharedDevice, now: ClockReading) {
  const userIds = await database.transact(['people'], 'readonly', (store) => store('people').getAllKeys());
  for (const userId of userIds)
    await locks.request(presenceLock(userId), { ifAvailable: true }, async (isFree) => {
      if (!isFree) return;
      await database.transact(['people', 'labels', 'values', 'names'], 'readwrite', (store) =>
        expire(store, userId, now),
      );
    });
}
