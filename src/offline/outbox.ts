import { v7 as uuid } from 'uuid';
import type { Language } from '#contract/language';
import { result } from '@/api/database';
import type { DeviceDatabase } from './device-database';
import {
  type Change,
  type Confirmed,
  dependentsOf,
  type Entry,
  goesWith,
  type Parking,
  trackBlockers,
} from './entry';
import { confirmationsKey, ticketIn } from './stored-reads';

/** The server keeps receipts for 90 days. Past this age a resend might be applied a second time. */
const resendWindowMs = 80 * 86_400_000;

type Unplaced = Omit<Entry, 'position'>;

export type Outbox = ReturnType<typeof createOutbox>;

/** The queue of unsent changes. Each step is one transaction, so tabs and the worker may take any at any time. */
export function createOutbox(database: DeviceDatabase, onChange: () => void, now = Date.now) {
  async function write<T>(work: (outbox: IDBObjectStore) => Promise<T>) {
    const value = await database.transact(['outbox'], 'durable', (store) => work(store('outbox')));
    onChange();
    return value;
  }

  /** The entry as it is stored now; nothing if it has left, or another has taken its place. */
  async function stored(outbox: IDBObjectStore, { position, key }: Entry) {
    const entry = await result<Entry | undefined>(outbox.get(position));
    return entry?.key === key ? entry : undefined;
  }

  const amend = (entry: Entry, next: (current: Entry) => Partial<Entry>) =>
    write(async (outbox) => {
      const current = await stored(outbox, entry);
      if (current) outbox.put({ ...current, ...next(current) });
    });

  const ofOwner = async <T extends Entry>(store: IDBObjectStore, owner: string) =>
    (await result<T[]>(store.getAll())).filter((entry) => entry.owner === owner);

  const append = (outbox: IDBObjectStore, entry: Unplaced) => result<number>(outbox.put(entry));

  /** A fix keeps its place, unless it needs a record made since: then it goes last, with what waits for it. */
  async function replace(outbox: IDBObjectStore, parked: Entry, fix: Unplaced) {
    const entries = await ofOwner(outbox, parked.owner);
    const needsLater = entries.some(
      ({ action, recordId, position }) =>
        action === 'create' && position > parked.position && fix.needs.includes(recordId),
    );
    if (!needsLater) return result<number>(outbox.put({ ...fix, position: parked.position }));

    outbox.delete(parked.position);
    const placed = await append(outbox, fix);
    for (const { position, ...dependent } of dependentsOf(parked, entries)) {
      outbox.delete(position);
      await append(outbox, dependent);
    }
    return placed;
  }

  return {
    list: (owner: string) =>
      database.transact(['outbox', 'confirmed'], 'readonly', async (store) => ({
        entries: await ofOwner<Entry>(store('outbox'), owner),
        confirmed: await ofOwner<Confirmed>(store('confirmed'), owner),
      })),

    /** Queues changes, all or none. The first replaces the parked entry that it `fixes`, under a new key. */
    add: (owner: string, changes: readonly Change[], fixes?: Entry) =>
      write(async (outbox) => {
        const fixed = fixes && (await stored(outbox, fixes));
        return Promise.all(
          changes.map(async (change, at): Promise<Entry> => {
            const entry = { ...change, key: uuid(), owner, madeAt: now() };
            const placing = at === 0 && fixed?.parked ? replace(outbox, fixed, entry) : append(outbox, entry);
            return { ...entry, position: await placing };
          }),
        );
      }),

    /**
     * The oldest entry that can go, marked as attempted. While the server is known to be away, one that was
     * never sent is not spent on finding that out, so that it can still be undone.
     */
    async claimNext(owner: string, offline: boolean) {
      let changed = false;
      const next = await database.transact(['outbox'], 'durable', async (store) => {
        const visit = trackBlockers();
        const request = store('outbox').openCursor();
        for (let cursor; (cursor = await result<IDBCursorWithValue | null>(request)); cursor.continue()) {
          const entry = cursor.value as Entry;
          if (entry.owner !== owner) continue;
          if (!entry.parked && now() - (entry.attemptedAt ?? now()) > resendWindowMs) {
            cursor.update(Object.assign(entry, { parked: { kind: 'unknown' } }));
            changed = true;
          }
          if (visit(entry) || entry.parked) continue;
          if (entry.attemptedAt !== undefined) return entry;
          if (offline) return 'held';
          cursor.update(Object.assign(entry, { attemptedAt: now() }));
          changed = true;
          return entry;
        }
        return undefined;
      });
      if (changed) onChange();
      return next;
    },

    /** The server has the change. It leaves the queue, and stays laid over reads that began before now. */
    async confirm(entry: Entry) {
      await database.transact(['outbox', 'confirmed', 'keyval'], 'readwrite', async (store) => {
        if (!(await stored(store('outbox'), entry))) return;
        const { seen } = await ticketIn(store('keyval'));
        store('outbox').delete(entry.position);
        store('keyval').put(seen + 1, confirmationsKey);
        store('confirmed').put({ ...entry, confirmation: seen + 1, confirmedAt: now() } satisfies Confirmed);
      });
      onChange();
    },

    park: (entry: Entry, parked: Parking) => amend(entry, () => ({ parked })),

    setFaults: (entry: Entry, faults: number) => amend(entry, () => ({ faults })),

    /** Sends a parked entry again, under the same key: if it did arrive after all, nothing doubles. */
    retry: (entry: Entry, language: Language) =>
      amend(entry, () => ({ parked: undefined, faults: 0, attemptedAt: now(), language })),

    /** Drops an entry that is parked or was never sent. False if it is on its way and cannot be called back. */
    discard: (entry: Entry) =>
      write(async (outbox) => {
        const current = await stored(outbox, entry);
        if (!current || (current.attemptedAt !== undefined && !current.parked)) return false;
        const followers = (await ofOwner(outbox, current.owner)).filter((other) => goesWith(current, other));
        for (const { position } of [current, ...followers]) outbox.delete(position);
        return true;
      }),

    discardAll: (owner: string) =>
      write(async (outbox) => {
        for (const { position } of await ofOwner(outbox, owner)) outbox.delete(position);
      }),

    /** Forgets confirmed changes that reads have caught up with. */
    forgetConfirmed: (settled: readonly Confirmed[]) =>
      database.transact(['confirmed'], 'readwrite', (store) => {
        for (const { confirmation } of settled) store('confirmed').delete(confirmation);
      }),
  };
}
