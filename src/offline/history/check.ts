import { limits } from '#contract/limits';
import { receiptApi } from '#contract/receipts';
import type { Client } from '@/api/create-client';
import type { DeviceStores } from '../device-database';
import { adderOf } from '../files/held-file';
import { type Entry, resendWindowMs } from '../outbox/entry';
import type { Outbox } from '../outbox/outbox';
import { expireHistory } from './forget';
import { type HistoryItem, keyOn, rangeOf } from './history';
import { changesIn, filesIn, itemsOn, keysOn } from './items';
import { withRoom } from './room';

// Nothing tells a device of a restore: its session may have ended and taken its cursors along, and the database may
// have been put back by any tool. So it asks for its receipts. A backup holds all that came before some moment, so
// while the server has the latest items that it was last seen to have, it has the older ones too.

interface Wiring {
  outbox: Outbox;
  client: Client;
  owner: string;
}

/** Of changes and of files each. More than one, since a change can be confirmed after one that was applied later. */
const latestAsked = 5;

/** Holds the number up to which the server has been asked about every item. */
const checkedKey = (author: string) => `history-checked:${author}`;

/** The items that the server has not been asked about, and the latest of the others. */
async function sampleOf(store: DeviceStores, author: string) {
  const { upTo = 0 } = ((await store('outbox').get(checkedKey(author))) ?? {}) as { upTo?: number };
  const keys = await keysOn(store, 'history', author);
  const checked = keys.filter(({ number }) => number <= upTo);
  const sample = [
    ...checked.filter(({ fileId }) => fileId).slice(-latestAsked),
    ...checked.filter(({ fileId }) => !fileId).slice(-latestAsked),
    ...keys.slice(checked.length),
  ];
  const read = await Promise.all(sample.map(({ key }) => store('outbox').get(key)));
  // On a shared device, an item that is damaged reads as nothing.
  const items = read.filter((item) => item !== undefined) as HistoryItem[];
  return { items, newest: keys.length > checked.length ? keys.at(-1)?.number : undefined };
}

/** Those of some items that the server has lost, and would take again. */
async function lostAmong({ client, owner }: Wiring, items: readonly HistoryItem[]) {
  const [missing, awaited] = [new Set<string>(), new Set<string>()];
  for (let at = 0; at < items.length; at += limits.idsInPath) {
    const some = items.slice(at, at + limits.idsInPath);
    const query = {
      keys: changesIn(some)
        .map(({ key }) => key)
        .join(),
      files: filesIn(some)
        .map(({ id }) => id)
        .join(),
    };
    const answer = await client.call(receiptApi.missing, { query }, { owner });
    for (const key of answer.keys) missing.add(key);
    for (const id of answer.awaitedFiles) awaited.add(id);
  }

  // Past this age a receipt may simply have expired. What was found lost before that stays so.
  const isRecent = ({ attemptedAfter, reading, madeAt }: Entry) =>
    client.clock.now() - (attemptedAfter ?? reading?.server ?? madeAt) < resendWindowMs;
  const lost = items.filter(
    (item) =>
      item.entry &&
      missing.has(item.entry.key) &&
      (isRecent(item.entry) || item.position === keyOn('lost', item)),
  );
  const changes = changesIn(lost);
  const files = items.filter(({ file }) => file && (awaited.has(file.id) || adderOf(file.id, changes)));
  return new Set([...lost, ...files]);
}

/** Asks about every item. One that was lost may be back, if a later backup has been restored since. */
async function sortOut(wiring: Wiring) {
  const { outbox, owner } = wiring;
  const { database } = outbox;
  const all = await database.transact(['outbox'], 'readonly', async (store) => [
    ...(await itemsOn(store, 'lost', owner)),
    ...(await itemsOn(store, 'history', owner)),
  ]);
  const lost = await lostAmong(wiring, all);
  const moves = all
    .map((item) => ({ item, position: keyOn(lost.has(item) ? 'lost' : 'history', item) }))
    .filter(({ item, position }) => position !== item.position);
  if (moves.length === 0) return;

  await withRoom(database, () =>
    database.transact(['outbox'], 'durable', async (store) => {
      for (const { item, position } of moves) {
        // Another tab may have dealt with it while the server was being asked.
        if ((await store('outbox').count(item.position)) === 0) continue;
        await store('outbox').delete(item.position);
        await store('outbox').put({ ...item, position });
      }
    }),
  );
  outbox.onChange();
}

/** Finds what the server has lost of the owner's history, for them to decide about. Then forgets what is old. */
export async function checkHistory(wiring: Wiring) {
  const { outbox, client, owner } = wiring;
  const { database } = outbox;
  const [{ items, newest }, lostBefore] = await database.transact(['outbox'], 'readonly', (store) =>
    Promise.all([sampleOf(store, owner), store('outbox').count(rangeOf('lost', owner))]),
  );
  if (lostBefore > 0 || (await lostAmong(wiring, items)).size > 0) await sortOut(wiring);

  const reading = client.clock.lastReading();
  await withRoom(database, async () => {
    const checked = { position: checkedKey(owner), author: owner, upTo: newest };
    if (newest) await database.transact(['outbox'], 'readwrite', (store) => store('outbox').put(checked));
    if (reading) await expireHistory(database, reading);
  });
}
