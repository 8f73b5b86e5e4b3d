import type { DeviceDatabase, DeviceStores } from '../device-database';
import { bytesKey, fileKey, parts } from '../files/held-file';
import { withRoom } from '../history/room';
import type { Entry } from '../outbox/entry';
import { createOutbox } from '../outbox/outbox';
import { draftPrefix } from '../stored-reads';

/** Anything in the outbox's object store besides an entry: a file, its bytes, or a change that has been confirmed. */
interface Beside {
  position: string;
  author?: string;
  id?: string;
}

async function workIn(store: DeviceStores, userId: string) {
  const all = (await store('outbox').getAll(IDBKeyRange.lowerBound(''))) as Beside[];
  const files = all.filter(({ position, author, id = '' }) => author === userId && position === fileKey(id));
  const bytes = new Set(files.flatMap(({ id = '' }) => parts.map((part) => bytesKey(id, part))));
  const draftKeys = (await store('keyval').getAllKeys()).filter(
    (key) => key.startsWith(draftPrefix) && key.includes(`:${userId}:`),
  );
  return {
    beside: all.filter(({ position, author }) => author === userId || bytes.has(position)),
    drafts: await Promise.all(draftKeys.map(async (key) => ({ key, draft: await store('keyval').get(key) }))),
  };
}

async function move(userId: string, from: DeviceDatabase, to: DeviceDatabase) {
  const stores = ['outbox', 'keyval'] as const;
  const [source, target] = [createOutbox(from, () => undefined), createOutbox(to, () => undefined)];
  const { entries } = await source.list(userId);
  const { beside, drafts } = await from.transact(stores, 'readonly', (store) => workIn(store, userId));
  if (entries.length + beside.length + drafts.length === 0) return;

  await to.transact(stores, 'durable', (store) =>
    Promise.all([
      ...beside.map((one) => store('outbox').put(one)),
      ...drafts.map(({ key, draft }) => store('keyval').put(draft, key)),
    ]),
  );
  await target.change(userId, async (queue) => {
    const present = new Set(queue.entries().map(({ key }) => key));
    for (const { position: _position, ...entry } of entries)
      if (!present.has(entry.key)) await queue.put(entry);
  });

  await from.transact(stores, 'durable', (store) =>
    Promise.all([
      ...[...entries, ...beside].map(({ position }: Entry | Beside) => store('outbox').delete(position)),
      ...drafts.map(({ key }) => store('keyval').delete(key)),
      // Every copy of the outbox in memory then reads it afresh.
      store('keyval').delete('journal:outbox'),
    ]),
  );
}

/**
 * Moves a person's unsent changes, files and drafts between the plain database and their encrypted one. The two cannot
 * commit together, so it copies before it deletes: after a crash it can run again, and doubles nothing. Their history
 * moves too, as far as there is room for it twice.
 */
export const moveWork = (userId: string, from: DeviceDatabase, to: DeviceDatabase) =>
  withRoom(from, () => move(userId, from, to));
