import type { Work } from '#contract/device-contact';
import type { DeviceDatabase } from '../device-database';
import { heldFilesIn, isUnsent } from '../files/held-file';
import { itemsOn } from '../history/items';
import type { Entry } from '../outbox/entry';
import { timeOf } from '../outbox/made-at';
import { listPeople, sumOf, workOf } from '../shared/people';
import type { SharedDatabase } from '../shared/shared-database';

/** One person's unsent work in one of the device's databases. Nothing in it says what that work is. */
export interface Tally extends Work {
  userId: string;
  name: string | undefined;
  /** Only if they are enrolled. */
  keyId?: string;
}

/** The work in the plain database: all of a personal device's, and on a shared one what was left from before. */
export async function tallyPlain(database: DeviceDatabase): Promise<Tally[]> {
  const [entries, files, lost] = await database.transact(['outbox'], 'readonly', (store) =>
    Promise.all([
      store('outbox').getAll(IDBKeyRange.upperBound(Infinity)) as Promise<Entry[]>,
      heldFilesIn(store),
      itemsOn(store, 'lost'),
    ]),
  );
  const all = [
    ...entries.map((entry) => ({ ...entry, at: timeOf(entry), isParked: entry.parked !== undefined })),
    ...files.filter(isUnsent).map(({ author, record, refusal, pickedAt = Date.now() }) => ({
      owner: author,
      ownerName: record?.ownerName,
      at: pickedAt,
      isParked: refusal !== undefined,
    })),
    // The device has the only copy of what a restore has taken.
    ...lost.map(({ author, entry, file }) => ({
      owner: author,
      ownerName: (entry ?? file.record)?.ownerName,
      at: entry ? timeOf(entry) : (file.pickedAt ?? Date.now()),
      isParked: true,
    })),
  ];
  return [...new Set(all.map(({ owner }) => owner))].map((userId) => {
    const theirs = all.filter(({ owner }) => owner === userId);
    const times = (parked: boolean) => theirs.flatMap(({ at, isParked }) => (isParked === parked ? at : []));
    return {
      userId,
      name: theirs.findLast(({ ownerName }) => ownerName)?.ownerName,
      ...workOf(times(false), times(true)),
    };
  });
}

/** Everyone who has work on the device or, if it is shared, is enrolled there. */
export async function tallyAll(plain: DeviceDatabase, shared: SharedDatabase | undefined): Promise<Tally[]> {
  const [left, people] = await Promise.all([tallyPlain(plain), shared ? listPeople(shared) : []]);
  // What a person has left in the plain database moves in at their next unlock.
  const leftBy = (userId: string) => left.find((one) => one.userId === userId) ?? workOf([], []);
  const enrolled = people.map(({ userId, name, keyId, work }) => ({
    userId,
    name,
    keyId,
    ...sumOf(work, leftBy(userId)),
  }));
  return [...enrolled, ...left.filter(({ userId }) => !enrolled.some((one) => one.userId === userId))];
}
