import { v7 as uuid } from 'uuid';
import type { Language } from '#contract/language';
import { isStorageFull } from '@/api/errors';
import type { DeviceDatabase, DeviceStores } from '../device-database';
import { followStep, heldFilesIn, isUnsent } from '../files/held-file';
import { rangeOf, remember } from '../history/history';
import { withRoom } from '../history/room';
import { sendable } from './batching';
import { type Claim, claimEntries, type ClaimOptions, type Outcome, settleClaim } from './claim';
import {
  awaitsAnswer,
  type Change,
  type Confirmed,
  type Entry,
  mayBeApplied,
  type Parking,
  wasTurnedDown,
} from './entry';
import { createMirror } from './mirror';
import { keyForRetry, openQueue, type Queue, type QueueStores } from './queue';

const storeNames = ['outbox', 'confirmed', 'keyval'] as const;

/** The time, by the device's clock, for which the server has asked to be left alone. */
export interface Hold {
  from: number;
  until: number;
  /** The server has no room, or the account has used up an allowance. */
  reason: 'busy' | 'overLimit';
}

const holdKey = (owner: string) => `busy:${owner}`;

/** Someone else whose changes wait on this device. What they are is not the present user's to know. */
export interface OtherOwner {
  owner: string;
  name: string | undefined;
  count: number;
}

function otherOwners(entries: readonly Pick<Entry, 'owner' | 'ownerName'>[]) {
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
  const outbox = createMirror<'position', Entry>('outbox', 'position');
  const confirmed = createMirror<'confirmation', Confirmed>('confirmed', 'confirmation');

  async function transact<T>(
    mode: 'durable' | 'readwrite',
    work: (stores: QueueStores, store: DeviceStores) => T | Promise<T>,
    toForm = false,
  ) {
    const attempt = (room: { hasRoom: boolean }) =>
      database.transact(storeNames, mode, async (store) => {
        const tables = await Promise.all([outbox.open(store), confirmed.open(store)]);
        const [before, known] = [tables[0].all(), tables[1].all().at(-1)?.confirmation ?? 0];
        const addToHistory: QueueStores['addToHistory'] = async (owner, applied) => {
          // A delete that is sent again must not bring along an edit that never went.
          const accepted = applied.map((entry) => ({ entry: { ...entry, displaced: undefined } }));
          if (room.hasRoom) await remember(store, owner, accepted);
        };
        const stores = { outbox: tables[0], confirmed: tables[1], keyval: store('keyval'), addToHistory };
        const value = await work(stores, store);
        const wrote = (await Promise.all(tables.map((table) => table.close(room)))).includes(true);
        if (wrote)
          await followStep(store, () => ({
            before,
            after: tables[0].all(),
            applied: tables[1].all().filter(({ confirmation }) => confirmation > known),
            toForm,
          }));
        return { value, wrote };
      });
    // On a full device, a step that only deletes must still work.
    const { value, wrote } = await withRoom(database, () => attempt({ hasRoom: true })).catch(
      (error: unknown) => {
        if (!isStorageFull(error)) throw error;
        return attempt({ hasRoom: false });
      },
    );
    if (wrote) onChange();
    return value;
  }

  const write = <T>(
    owner: string,
    work: (queue: Queue) => Promise<T>,
    mode: 'durable' | 'readwrite' = 'durable',
  ) => transact(mode, (stores) => work(openQueue(stores, owner)));

  const amend = (entry: Entry, next: (current: Entry) => Partial<Entry>) =>
    write(entry.owner, async (queue) => {
      const current = await queue.find(entry);
      if (current) await queue.put({ ...current, ...next(current) });
      await queue.restateTurnedDown();
    });

  return {
    /** For the files that lie beside the entries. */
    database,
    onChange,

    list: (owner: string) =>
      database.transact(storeNames, 'readonly', async (store) => {
        const [all, applied, files, lost] = await Promise.all([
          outbox.read(store),
          confirmed.read(store),
          heldFilesIn(store),
          store('outbox').count(rangeOf('lost', owner)),
        ]);
        const unsentFiles = files
          .filter(isUnsent)
          .map(({ author, record }) => ({ ...record, owner: author }));
        return {
          entries: all.filter((entry) => entry.owner === owner),
          confirmed: applied.filter((entry) => entry.owner === owner),
          files: files.filter(({ author }) => author === owner),
          lost,
          others: otherOwners([...all, ...unsentFiles].filter((entry) => entry.owner !== owner)),
        };
      }),

    /** Has the next step read everything from storage. A tab of release 2.0.0 does not say what it wrote. */
    invalidate() {
      outbox.invalidate();
      confirmed.invalidate();
    },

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

    /** One step that changes the owner's queue together with what lies beside it. */
    change: <T>(owner: string, work: (queue: Queue, store: DeviceStores) => Promise<T>) =>
      transact('durable', (stores, store) => work(openQueue(stores, owner), store)),

    /** Every step here keeps a record to one parked entry. Release 2.0.0 left later changes waiting behind it. */
    restateTurnedDown: (owner: string) => write(owner, (queue) => queue.restateTurnedDown(), 'readwrite'),

    /**
     * The oldest entries that can go, marked as attempted; nothing if there are none. While the server has to
     * be left alone, the time that is left of that.
     */
    claim: (owner: string, options: ClaimOptions) =>
      transact('durable', async (stores) => {
        const queue = openQueue(stores, owner);
        if (sendable(queue.entries()).next().done) return undefined;
        const hold = (await stores.keyval.get(holdKey(owner))) as Hold | undefined;
        const now = Date.now();
        // Before `from`, the clock has been set back.
        if (hold && now >= hold.from && now < hold.until)
          return { heldMs: hold.until - now, reason: hold.reason };
        const claim = await claimEntries(queue, options);
        // Unless the server is away, the copy in memory has named an entry that is not there.
        if (claim.entries.length === 0 && !options.isOffline) outbox.invalidate();
        return claim;
      }),

    /** A success that a power cut undoes is only sent again, so this need not wait for the disk. */
    settle: (owner: string, claim: Claim, outcomes: readonly Outcome[]) =>
      write(owner, (queue) => settleClaim(queue, claim, outcomes), 'readwrite'),

    /** Keeps every tab and the worker from sending for this long. */
    holdBack: (owner: string, ms: number, reason: Hold['reason']) =>
      database.transact(['keyval'], 'readwrite', async (store) => {
        await store('keyval').put(
          { from: Date.now(), until: Date.now() + ms, reason } satisfies Hold,
          holdKey(owner),
        );
      }),

    park: (entry: Entry, parked: Parking) => amend(entry, () => ({ parked })),

    setFaults: (entry: Entry, faults: number) => amend(entry, () => ({ faults })),

    /** Sends a parked entry again. One with no verdict keeps its key: if it did arrive after all, nothing doubles. */
    retry: (entry: Entry, language: Language) =>
      amend(entry, (current) => {
        if (!current.parked) return {};
        const attemptedAt = wasTurnedDown(current) ? undefined : Date.now();
        return { ...keyForRetry(current), parked: undefined, faults: 0, attemptedAt, language };
      }),

    /**
     * Drops an entry that is parked or was never sent. False if it has gone, or is on its way. Its files are freed,
     * unless it goes back `toForm`.
     */
    discard: (entry: Entry, { toForm = false } = {}) =>
      transact(
        'durable',
        async (stores) => {
          const queue = openQueue(stores, entry.owner);
          const current = await queue.find(entry);
          if (!current || awaitsAnswer(current)) return false;
          await queue.remove(current);
          return true;
        },
        toForm,
      ),

    /** Drops all but those that the server may have. It must be asked about them. */
    discardAll: (owner: string) =>
      transact('durable', (stores) => {
        for (const entry of stores.outbox.all())
          if (entry.owner === owner && !mayBeApplied(entry)) stores.outbox.delete(entry.position);
      }),

    /** Forgets confirmed changes that reads have caught up with. */
    forgetConfirmed: (settled: readonly Confirmed[]) =>
      transact('readwrite', (stores) => {
        for (const { confirmation } of settled) stores.confirmed.delete(confirmation);
      }),
  };
}
