import { v7 as uuid } from 'uuid';
import type { DeviceStores } from '../device-database';

// Reading thousands of queued changes from IndexedDB takes too long to do at every step. So each tab and the worker
// keep a copy in memory, and each transaction notes in a journal which records it wrote. A copy then catches up by
// reading only those. An index would need a new version of the database, which an earlier release cannot open.

interface Journal {
  /** Changes when the journal starts again, as after a wipe. */
  id: string;
  /** How many writes it has noted in all. */
  count: number;
  /** The keys of the latest of them, oldest first. */
  keys: number[];
}

/** A copy that is further behind than this reads the whole store. */
const keysKept = 500;

/** A number sorts before any other key, such as those of the outbox's files. */
const numbered = () => IDBKeyRange.upperBound(Infinity);

/** Storage gives new objects each time. Those that say the same as before must not outdate what is derived from them. */
export function reusing<T>(held: readonly T[], read: readonly T[]) {
  const byContent = new Map(held.map((one) => [JSON.stringify(one), one]));
  return held.length === 0 ? read : read.map((one) => byContent.get(JSON.stringify(one)) ?? one);
}

/** An object store within a transaction that writes to it. */
export interface Table<T, Key extends keyof T> {
  /** In the order of their keys, with this transaction's writes. */
  all(): readonly T[];
  /** From storage, not from the copy. */
  get(key: number): Promise<T | undefined>;
  /** Resolves with the key, which the store makes up if the record has none. */
  put(record: T | Omit<T, Key>): Promise<number>;
  delete(key: number): void;
  /** Call last. Tells whether anything was written. Without room, the journal is dropped and every copy starts afresh. */
  close(options: { hasRoom: boolean }): Promise<boolean>;
}

/** A copy in memory of an object store whose records have a number as their key. */
export function createMirror<Key extends string, T extends Record<Key, number>>(
  name: 'outbox' | 'confirmed',
  keyPath: Key,
) {
  const journalKey = `journal:${name}`;
  let copy: { journal?: Journal | undefined; records: readonly T[] } = { records: [] };
  let invalidations = 0;

  function patched(records: readonly T[], written: ReadonlyMap<number, T | undefined>) {
    if (written.size === 0) return records;
    const kept = records.filter((one) => !written.has(one[keyPath]));
    const put = [...written.values()].filter((one) => one !== undefined);
    return [...kept, ...put].toSorted((a, b) => a[keyPath] - b[keyPath]);
  }

  async function readCurrent(store: DeviceStores) {
    const held = copy;
    const journal = (await store('keyval').get(journalKey)) as Journal | undefined;
    const missed = journal && journal.id === held.journal?.id ? journal.count - held.journal.count : Infinity;
    if (!journal || missed < 0 || missed > journal.keys.length)
      return { journal, records: reusing(held.records, (await store(name).getAll(numbered())) as T[]) };

    const keys = new Set(journal.keys.slice(journal.keys.length - missed));
    const written = await Promise.all(
      [...keys].map(async (key) => [key, (await store(name).get(key)) as T | undefined] as const),
    );
    return { journal, records: patched(held.records, new Map(written)) };
  }

  async function catchUp(store: DeviceStores) {
    const before = invalidations;
    const current = await readCurrent(store);
    // A copy that was invalidated meanwhile stays so: this read may have trusted the journal.
    copy = invalidations === before ? current : { records: current.records };
    return current;
  }

  return {
    read: async (store: DeviceStores) => (await catchUp(store)).records,

    /** For when the store may have been written without a note in the journal. */
    invalidate() {
      invalidations++;
      copy = { records: copy.records };
    },

    /** The copy itself takes only what has committed, at its next read. */
    async open(store: DeviceStores): Promise<Table<T, Key>> {
      const { journal = { id: uuid(), count: 0, keys: [] }, records } = await catchUp(store);
      const written = new Map<number, T | undefined>();
      const deletions: Promise<void>[] = [];
      return {
        all: () => patched(records, written),
        get: async (key) => (await store(name).get(key)) as T | undefined,
        async put(record) {
          const key = (await store(name).put(record)) as number;
          written.set(key, { ...record, [keyPath]: key } as T);
          return key;
        },
        delete(key) {
          const deletion = store(name).delete(key);
          // `close` reports its failure, unless the transaction has failed before it gets there.
          deletion.catch(() => undefined);
          deletions.push(deletion);
          written.set(key, undefined);
        },
        async close({ hasRoom }) {
          if (written.size === 0) return false;
          const keys = [...journal.keys, ...written.keys()].slice(-keysKept);
          const next: Journal = { id: journal.id, count: journal.count + written.size, keys };
          const noted = hasRoom ? store('keyval').put(next, journalKey) : store('keyval').delete(journalKey);
          await Promise.all([...deletions, noted]);
          return true;
        },
      };
    },
  };
}
