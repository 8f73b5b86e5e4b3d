import { v7 as uuid } from 'uuid';
import type { Term } from '#contract/dictionary-items';
import { backlog } from './backlog';
import type { DeviceDatabase, DeviceStores } from './device-database';
import type { Read } from './stored-reads';

const key = 'dict_cache';

interface Slot {
  /** Changes with each push, and goes with a wipe, so that a read begun before either is not stored. */
  stamp: string;
  read?: Read<Term[]> | undefined;
}

type Cache = Map<string, Slot>;

const cacheIn = async (store: DeviceStores) => ((await store('keyval').get(key)) ?? new Map()) as Cache;

/** Dictionary items by code, shared by the pages and the worker. What storage refuses goes to the backlog. */
export function createDictionaryStore(database: DeviceDatabase) {
  const change = (code: string, next: (slot?: Slot) => Slot | undefined) =>
    backlog.write(`dictionary ${code}`, () =>
      database.transact(['keyval'], 'readwrite', async (store) => {
        const cache = await cacheIn(store);
        const slot = next(cache.get(code));
        await store('keyval').put(slot ? cache.set(code, slot) : cache, key);
        return slot;
      }),
    );

  async function all() {
    const cache = await backlog.write(key, () => database.transact(['keyval'], 'readonly', cacheIn));
    return new Map([...(cache ?? [])].flatMap(([code, { read }]) => (read ? [[code, read] as const] : [])));
  }

  return {
    all,

    /** Call before reading from the server; returns the function that stores the answer. */
    async beginRead(code: string) {
      const begun = await change(code, (slot) => slot ?? { stamp: uuid() });
      return async (read: Read<Term[]>) => {
        await change(code, (slot) => (slot && slot.stamp === begun?.stamp ? { ...slot, read } : slot));
      };
    },

    /** The old copy stays, to serve until a read begun after this call replaces it. */
    async invalidate(code: string) {
      await change(code, (slot) => slot && { ...slot, stamp: uuid() });
    },
  };
}
