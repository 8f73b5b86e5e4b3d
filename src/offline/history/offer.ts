import { v7 as uuid } from 'uuid';
import type { DeviceStores } from '../device-database';
import { adderOf, fileKey, type HeldFile, heldFilesIn } from '../files/held-file';
import { type Entry, trackBlockers, wasTurnedDown } from '../outbox/entry';
import type { Outbox } from '../outbox/outbox';
import { keyForRetry, type Queue } from '../outbox/queue';
import { forget } from './forget';
import type { HistoryItem } from './history';
import { changesIn, filesIn, itemsOn, readKey } from './items';

// What a restore has taken is offered to its author. Nothing here runs unless they ask: the restore may have been
// meant to undo it.

/** What the server has lost of one record. It goes again whole or not at all, since each change rests on the last. */
export interface LostRecord {
  resource: string;
  recordId: string;
  label: string;
  /** Oldest first. */
  items: HistoryItem[];
}

/** In the order of each record's first item. */
export async function lostRecords({ database }: Outbox, owner: string) {
  const records = new Map<string, LostRecord>();
  for (const item of await database.transact(['outbox'], 'readonly', (store) =>
    itemsOn(store, 'lost', owner),
  )) {
    const { resource = '', recordId = '', label = '' } = item.entry ?? item.file.record ?? {};
    const record = records.get(`${resource} ${recordId}`) ?? { resource, recordId, label, items: [] };
    records.set(`${resource} ${recordId}`, record);
    record.items.push(item);
  }
  return [...records.values()];
}

/** The same key and request, so that a server which turns out to have the change does not apply it twice. */
function unsent(entry: Entry) {
  const {
    position: _position,
    parked: _parked,
    attemptedAt: _attemptedAt,
    soleClaim: _soleClaim,
    faults: _faults,
    ...rest
  } = entry;
  return rest;
}

/**
 * The deletes that reached the server after it had lost their records. It answered that those were done, so they must
 * go again too, or the records would come back.
 */
async function deletesSince(store: DeviceStores, owner: string, lost: readonly HistoryItem[]) {
  const addedAt = new Map(
    lost.flatMap(({ entry, number }) => (entry?.action === 'create' ? [[entry.recordId, number]] : [])),
  );
  const since = (await itemsOn(store, 'history', owner)).filter(
    ({ entry, number }) => entry?.action === 'delete' && number > (addedAt.get(entry.recordId) ?? Infinity),
  );
  return changesIn(since).map((entry) => ({ ...entry, key: uuid(), standsFor: undefined }));
}

/** Queues changes ahead of those still unsent, which were made on top of them. */
async function requeue(queue: Queue, lost: readonly Entry[]) {
  const queued = queue.entries();
  // After an earlier offer, the add of a record that these need may itself be waiting to go again.
  const adds = new Set(queued.filter(({ action }) => action === 'create'));
  const visit = trackBlockers((entry) => adds.has(entry));
  for (const entry of adds) visit(entry);
  const behind = new Set(lost.filter((entry) => visit(entry)));
  await queue.putFirst(lost.filter((entry) => !behind.has(entry)).map(unsent));
  for (const entry of behind) await queue.put(unsent(entry));

  // What was turned down for want of them gets another try.
  const records = new Set(lost.map(({ recordId }) => recordId));
  for (const entry of queued.filter(wasTurnedDown))
    if ([entry.recordId, ...entry.needs].some((id) => records.has(id)))
      await queue.put({ ...unsent(entry), ...keyForRetry(entry), position: entry.position });
}

/** Has files uploaded from their start, each once the server has the change that adds it. */
async function reupload(store: DeviceStores, lost: readonly HeldFile[], changes: readonly Entry[]) {
  // One that was still on its way has been refused by now, or would be.
  const underWay = (await heldFilesIn(store)).filter(({ id }) => adderOf(id, changes));
  for (const file of [...lost, ...underWay]) {
    const restart = { accepted: !adderOf(file.id, changes), sent: 0, unanswered: false, refusal: undefined };
    await store('outbox').put({ ...file, ...restart, position: fileKey(file.id) } satisfies HeldFile);
  }
}

/**
 * Carries out the author's answer: queues the records to `send`, and forgets those to `drop`. Resolves with the number
 * of items dealt with, which leaves out any that an earlier tap or another tab has taken.
 */
export async function answerOffer(
  outbox: Outbox,
  owner: string,
  answer: Record<'send' | 'drop', readonly LostRecord[]>,
) {
  const count = await outbox.change(owner, async (queue, store) => {
    const offered = await itemsOn(store, 'lost', owner);
    function stillOffered(records: readonly LostRecord[]) {
      const keys = new Set(records.flatMap(({ items }) => items.map(({ position }) => position)));
      return offered.filter(({ position }) => keys.has(position));
    }
    const [sending, dropping] = [stillOffered(answer.send), stillOffered(answer.drop)];

    await forget(
      store,
      dropping.map(({ position }) => readKey(position)),
    );
    await Promise.all(sending.map(({ position }) => store('outbox').delete(position)));
    await requeue(queue, [...changesIn(sending), ...(await deletesSince(store, owner, sending))]);
    await reupload(store, filesIn(sending), changesIn(sending));
    return sending.length + dropping.length;
  });
  outbox.onChange();
  return count;
}
