import type { EncryptedStores, Writes } from './encrypted-stores';

type Query = IDBKeyRange | IDBValidKey | null | undefined;

const rangeOf = (query: Query) =>
  query instanceof IDBKeyRange
    ? query
    : query === null || query === undefined
      ? undefined
      : IDBKeyRange.only(query);

export type PendingStore = ReturnType<typeof pendingStore>;

/**
 * An object store within a transaction on encrypted storage, with the methods of IndexedDB's that the console uses.
 * Writes wait in memory for the commit. As in IndexedDB, a read sees exactly the writes that were made before it.
 */
export function pendingStore(
  stores: EncryptedStores,
  name: string,
  /** Gives a value its key, where the store takes that from the value. */
  keyOf: (value: Record<string, unknown>) => IDBValidKey,
) {
  /** By the key as JSON. A deleted key has no value. */
  const written = new Map<string, { key: IDBValidKey; value?: unknown }>();
  /** `undefined` stands for the whole store. */
  const emptied: (IDBKeyRange | undefined)[] = [];

  const isEmptied = (key: IDBValidKey, ranges = emptied) =>
    ranges.some((range) => range?.includes(key) ?? true);

  /** In the order of their keys. Those that this transaction has put come with their value. */
  async function list(query: Query) {
    const range = rangeOf(query);
    const [mine, ranges] = [new Map(written), [...emptied]];
    const committed = (await stores.keysIn(name, range)).filter(
      (key) => !mine.has(JSON.stringify(key)) && !isEmptied(key, ranges),
    );
    const put = [...mine.values()].filter((one) => 'value' in one && (range?.includes(one.key) ?? true));
    const all: { key: IDBValidKey; value?: unknown }[] = [...committed.map((key) => ({ key })), ...put];
    return all.toSorted((a, b) => indexedDB.cmp(a.key, b.key));
  }

  function empty(range: IDBKeyRange | undefined) {
    for (const [text, { key }] of written) if (isEmptied(key, [range])) written.delete(text);
    emptied.push(range);
  }

  async function get(key: IDBValidKey) {
    const mine = written.get(JSON.stringify(key));
    if (mine || isEmptied(key)) return structuredClone(mine?.value);
    return (await stores.get(name, [key]))[0];
  }

  return {
    get,
    getAllKeys: async (query?: Query) => (await list(query)).map(({ key }) => key),
    count: async (query?: Query) => (await list(query)).length,

    async getAll(query?: Query) {
      const found = await list(query);
      const committed = found.flatMap((one) => ('value' in one ? [] : [one.key]));
      const values = (await stores.get(name, committed)).values();
      const all = found.map((one) => ('value' in one ? structuredClone(one.value) : values.next().value));
      // A damaged value still has its key.
      return all.filter((value) => value !== undefined);
    },

    async put(given: unknown, givenKey?: IDBValidKey) {
      const value = structuredClone(given);
      const key = givenKey ?? keyOf(value as Record<string, unknown>);
      written.set(JSON.stringify(key), { key, value });
      return key;
    },

    async delete(key: IDBKeyRange | IDBValidKey) {
      if (key instanceof IDBKeyRange) empty(key);
      else written.set(JSON.stringify(key), { key });
    },

    clear: async () => empty(undefined),

    isWritten: () => written.size + emptied.length > 0,

    async writes(): Promise<Writes> {
      const committed = emptied.length > 0 ? await stores.keysIn(name, undefined) : [];
      const all = [...written.values()];
      return {
        deleted: [
          ...committed.filter((key) => isEmptied(key)),
          ...all.flatMap((one) => ('value' in one ? [] : [one.key])),
        ],
        put: all.filter((one): one is Required<typeof one> => 'value' in one),
      };
    },
  };
}
