import type { ClockReading } from '@/api/server-clock';
import type { DeviceDatabase, DeviceStores } from '../device-database';
import { bytesKey, parts } from '../files/held-file';
import { keysOn, type readKey } from './items';

// How items leave the history: for their age, or to make room. Neither takes one that is lost.

export const historyMs = 14 * 86_400_000;

/** Whether the history's time has passed since a reading, by both clocks: either alone may have jumped. */
export const isOld = (then: ClockReading, now: ClockReading) =>
  Math.min(now.device - then.device, now.server - then.server) > historyMs;

/** A reading by a clock that was ahead must be taken again, or nothing would expire until its time had come. */
export const isAhead = (then: ClockReading, now: ClockReading) =>
  then.device > now.device || then.server > now.server;

/** Deletes items, with the bytes of those that are files. */
export const forget = (store: DeviceStores, items: readonly ReturnType<typeof readKey>[]) =>
  Promise.all(
    items
      .flatMap(({ key, fileId }) => (fileId ? [key, ...parts.map((part) => bytesKey(fileId, part))] : key))
      .map((key) => store('outbox').delete(key)),
  );

/** Deletes the older half of the files or, once there are none, of the changes. False if there was nothing. */
export const shedHistory = (database: DeviceDatabase) =>
  database.transact(['outbox'], 'readwrite', async (store) => {
    const all = await keysOn(store, 'history');
    const files = all.filter(({ fileId }) => fileId);
    const spare = files.length > 0 ? files : all;
    await forget(store, spare.slice(0, Math.ceil(spare.length / 2)));
    return all.length > 0;
  });

/** The items up to this number were in the history when the two clocks read so. */
type Mark = ClockReading & { upTo: number };

async function expireOf(store: DeviceStores, author: string, now: ClockReading) {
  const position = `history-marks:${author}`;
  const { marks: stored = [] } = ((await store('outbox').get(position)) ?? {}) as { marks?: Mark[] };
  const items = await keysOn(store, 'history', author);

  const { upTo: lastOld = 0 } = stored.findLast((mark) => isOld(mark, now)) ?? {};
  await forget(
    store,
    items.filter(({ number }) => number <= lastOld),
  );

  const marks = stored
    .filter(({ upTo }) => upTo > lastOld)
    .map((mark) => (isAhead(mark, now) ? { ...mark, ...now } : mark));
  const upTo = items.at(-1)?.number ?? 0;
  if (upTo > (stored.at(-1)?.upTo ?? 0)) marks.push({ ...now, upTo });
  if (JSON.stringify(marks) !== JSON.stringify(stored))
    await store('outbox').put({ position, author, marks });
}

/** Deletes everyone's items that have been here for 14 days. The days count from the first call that finds an item. */
export const expireHistory = (database: DeviceDatabase, now: ClockReading) =>
  database.transact(['outbox'], 'readwrite', async (store) => {
    const authors = new Set((await keysOn(store, 'history')).map(({ author }) => author));
    for (const author of authors) await expireOf(store, author, now);
  });
