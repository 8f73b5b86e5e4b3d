import { isStorageFull } from '@/api/errors';
import { type SharedDatabase, type SharedStores, startingWith } from './shared-database';

// Someone who is locked out cannot make room, and may never be back. What they can spare is told, without their key,
// from the readable kinds that begin the addresses of their values.

const ofKind = (userId: string, name: string, kind: string) =>
  IDBKeyRange.bound([userId, name, kind], [userId, name, `${kind}\uffff`]);

/** Their copies of files that the server has. */
const copiesOf = (_store: SharedStores, userId: string) => [ofKind(userId, 'reads', '["images",')];

/**
 * Their history, with the bytes of the files that a carrier has delivered. Nothing if some of the bytes may be those of
 * a file that is unsent, or on offer after a restore.
 */
export async function historyOf(store: SharedStores, userId: string) {
  const inOutbox = (kind: string) => ofKind(userId, 'outbox', kind);
  const count = (kind: string) => store('names').count(inOutbox(kind));
  const labels = await store('labels').getAll(startingWith(userId));
  const delivered = labels.filter(({ kind, state }) => kind === 'file' && state === 'done');
  const isNeeded = (await count('file:')) > delivered.length || (await count('lost:')) > 0;
  return isNeeded ? [] : ['bytes:', 'history:'].map(inOutbox);
}

export const deleteWithin = (store: SharedStores, ranges: readonly IDBKeyRange[]) =>
  Promise.all(ranges.flatMap((range) => [store('values').delete(range), store('names').delete(range)]));

/** Deletes the copies or, once there are none, the history of whoever has most. False if there was nothing. */
export const shedOthers = (database: SharedDatabase, except?: string) =>
  database.transact(['people', 'labels', 'values', 'names'], 'readwrite', async (store) => {
    const others = (await store('people').getAllKeys()).filter((userId) => userId !== except);
    for (const spareOf of [copiesOf, historyOf]) {
      let most = { count: 0, ranges: [] as IDBKeyRange[] };
      for (const userId of others) {
        const ranges = await spareOf(store, userId);
        let count = 0;
        for (const range of ranges) count += await store('names').count(range);
        if (count > most.count) most = { count, ranges };
      }
      await deleteWithin(store, most.ranges);
      if (most.count > 0) return true;
    }
    return false;
  });

/** Runs a write that needs nobody's key. A full device must still unlock and carry, for that is what empties it. */
export async function withSharedRoom<T>(database: SharedDatabase, write: () => Promise<T>): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (!isStorageFull(error) || !(await shedOthers(database))) throw error;
    return withSharedRoom(database, write);
  }
}

/** Catches the failure of a write that the next contact or unlock repeats, and that must not stop this one. */
export function unlessFull(error: unknown) {
  if (!isStorageFull(error)) throw error;
}
