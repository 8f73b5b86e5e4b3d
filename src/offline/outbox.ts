import { v7 as uuid } from 'uuid';
import type { Language } from '#contract/language';
import { result } from '@/api/database';
import type { DeviceDatabase } from './device-database';
import {
  awaitsAnswer,
  type Change,
  type Confirmed,
  type Entry,
  mayBeApplied,
  type Parking,
  trackBlockers,
  wasTurnedDown,
} from './entry';
import { finalRequest } from './first-send';
import { openQueue, type Queue, queueStores } from './queue';

/** Someone else whose changes wait on this device. What they are is not the present user's to know. */
export interface OtherOwner {
  owner: string;
  name: string | undefined;
  count: number;
}

function otherOwners(entries: readonly Entry[]) {
  const others = new Map<string, OtherOwner>();
  for (const { owner, ownerName } of entries) {
    const { name, count = 0 } = others.get(owner) ?? {};
    others.set(owner, { owner, name: ownerName ?? name, count: count + 1 });
  }
  return [...others.values()];
}

export type Outbox = ReturnType<typeof createOutbox>;

/** The unsent changes. Each step is one transaction, so tabs and the worker may take any at any time. */
export function createOutbox(database: DeviceDatabase, onChange: () => void) {
  async function write<T>(
    owner: string,
    work: (queue: Queue) => Promise<T>,
    mode: 'durable' | 'readwrite' = 'durable',
  ) {
    const value = await database.transact(queueStores, mode, (store) => work(openQueue(store, owner)));
    onChange();
    return value;
  }

  const amend = (entry: Entry, next: (current: Entry) => Partial<Entry>) =>
    write(entry.owner, async (queue) => {
      const current = await queue.find(entry);
      if (current) await queue.put({ ...current, ...next(current) });
      await queue.restateTurnedDown();
    });

  return {
    list: (owner: string) =>
      database.transact(['outbox', 'confirmed'], 'readonly', async (store) => {
        const all = await result<Entry[]>(store('outbox').getAll());
        const confirmed = await result<Confirmed[]>(store('confirmed').getAll());
        return {
          entries: all.filter((entry) => entry.owner === owner),
          confirmed: confirmed.filter((entry) => entry.owner === owner),
          others: otherOwners(all.filter((entry) => entry.owner !== owner)),
        };
      }),

    /**
     * Queues changes, all or none. The first replaces the parked entry that it `fixes`, under a new key.
     * If that entry has been dealt with meanwhile, in another tab say, nothing is queued.
     */
    add: (
      owner: string,
      changes: readonly (Change & Pick<Entry, 'ownerName' | 'reading'>)[],
      fixes?: Entry,
    ) =>
      write(owner, async (queue) => {
        const fixed = fixes && (await queue.find(fixes));
        if (fixes && !fixed?.parked) return [];
        const added = await Promise.all(
          changes.map(async (change, at): Promise<Entry> => {
            const entry = { ...change, key: uuid(), owner, madeAt: Date.now() };
            return {
              ...entry,
              position: await (fixed && at === 0 ? queue.replace(fixed, entry) : queue.put(entry)),
            };
          }),
        );
        await queue.restateTurnedDown();
        return added;
      }),

    /** Every step here keeps a record to one parked entry. Release 2.0.0 left later changes waiting behind it. */
    restateTurnedDown: (owner: string) => write(owner, (queue) => queue.restateTurnedDown(), 'readwrite'),

    /**
     * The oldest entry that can go, marked as attempted. While the server is known to be away, one that was
     * never sent is not spent on finding that out, so that it can still be undone.
     */
    async claimNext(owner: string, offline: boolean, attemptedAfter?: number) {
      let changed = false;
      const next = await database.transact(['outbox'], 'durable', async (store) => {
        const visit = trackBlockers();
        const request = store('outbox').openCursor();
        for (let cursor; (cursor = await result<IDBCursorWithValue | null>(request)); cursor.continue()) {
          const entry = cursor.value as Entry;
          if (entry.owner !== owner || visit(entry) || entry.parked) continue;
          if (entry.attemptedAt !== undefined) return entry;
          if (offline) return 'held';
          cursor.update(
            Object.assign(entry, finalRequest(entry), { attemptedAt: Date.now(), attemptedAfter }),
          );
          changed = true;
          return entry;
        }
        return undefined;
      });
      if (changed) onChange();
      return next;
    },

    /** The server has the change. */
    confirm: (entry: Entry) =>
      write(entry.owner, async (queue) => (await queue.find(entry)) && queue.confirm(entry), 'readwrite'),

    park: (entry: Entry, parked: Parking) => amend(entry, () => ({ parked })),

    setFaults: (entry: Entry, faults: number) => amend(entry, () => ({ faults })),

    /** Sends a parked entry again, under the same key: if it did arrive after all, nothing doubles. */
    retry: (entry: Entry, language: Language) =>
      amend(entry, (current) => {
        if (!current.parked) return {};
        const attemptedAt = wasTurnedDown(current) ? undefined : Date.now();
        return { parked: undefined, faults: 0, attemptedAt, language };
      }),

    /** Drops an entry that is parked or was never sent. False if it has gone, or is on its way. */
    discard: (entry: Entry) =>
      write(entry.owner, async (queue) => {
        const current = await queue.find(entry);
        if (!current || awaitsAnswer(current)) return false;
        await queue.remove(current);
        return true;
      }),

    /** Drops all but those that the server may have. It must be asked about them. */
    discardAll: (owner: string) =>
      database
        .transact(['outbox'], 'durable', async (store) => {
          for (const entry of await result<Entry[]>(store('outbox').getAll()))
            if (entry.owner === owner && !mayBeApplied(entry)) store('outbox').delete(entry.position);
        })
        .then(onChange),

    /** Forgets confirmed changes that reads have caught up with. */
    forgetConfirmed: (settled: readonly Confirmed[]) =>
      database.transact(['confirmed'], 'readwrite', (store) => {
        for (const { confirmation } of settled) store('confirmed').delete(confirmation);
      }),
  };
}
