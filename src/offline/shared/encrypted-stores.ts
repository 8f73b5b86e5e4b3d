import { type Bytes, decrypt, encrypt } from '#contract/cipher';
import type { PersonKeys } from './data-key';
import { gathered } from './gathered';
import { type Place, type SharedDatabase, type SharedStores } from './shared-database';

/** The writes to one object store. The deletions come first. */
export interface Writes {
  deleted: readonly IDBValidKey[];
  put: readonly { key: IDBValidKey; value: unknown }[];
}

/** A step of the transaction that stores a commit. */
export type StoreStep = (store: SharedStores) => Promise<unknown>;

/**
 * The start of a key that says only what kind of thing it names, such as `file:`. It is left readable, so that listing
 * one kind need not decrypt the keys of all others.
 */
const kindOf = (key: unknown) => (typeof key === 'string' && /^([a-z-]+:|\["images",)/.exec(key)?.[0]) || '';

/** Whether a range can hold keys of this kind. */
const reaches = (range: IDBKeyRange | undefined, kind: string) =>
  !kind ||
  (indexedDB.cmp(range?.upper ?? [], kind) > 0 && indexedDB.cmp(range?.lower ?? 0, `${kind}\uffff`) < 0);

const damaged = Symbol('damaged');

export type EncryptedStores = ReturnType<typeof encryptedStores>;

/**
 * One person's object stores, as they are committed. A key may hold what they searched for, so unless it is a number
 * it is stored as its digest, and beside that in encrypted form for whoever lists the keys.
 *
 * What the disk has damaged reads as missing, so that it hides nothing else, unless `recover` finds it elsewhere.
 */
export function encryptedStores(
  database: SharedDatabase,
  userId: string,
  keys: PersonKeys,
  recover: (name: string, key: IDBValidKey) => unknown,
) {
  const digests = new Map<string, Promise<string>>();
  const keysByDigest = new Map<string | number, IDBValidKey>();

  async function placeOf(name: string, key: IDBValidKey): Promise<Place> {
    if (typeof key === 'number') return [userId, name, key];
    const text = JSON.stringify([name, key]);
    const digest = digests.get(text) ?? keys.digest(text);
    digests.set(text, digest);
    return [userId, name, kindOf(key) + (await digest)];
  }

  // So that no value can be passed off as another's.
  const wording = (what: 'value' | 'name', place: Place) => `${what} ${JSON.stringify(place)}`;

  const open = (what: 'value' | 'name', place: Place, bytes: Bytes) =>
    decrypt(keys.values, wording(what, place), bytes).catch((error: Error) => {
      if (error.name !== 'OperationError') throw error;
      return damaged;
    });

  async function numberKeys(name: string) {
    const range = IDBKeyRange.bound([userId, name, -Infinity], [userId, name, Infinity]);
    const places = await database.transact(['values'], 'readonly', (store) =>
      store('values').getAllKeys(range),
    );
    return places.map(([, , key]) => key);
  }

  async function otherKeys(name: string, range: IDBKeyRange | undefined) {
    const kind = kindOf(range?.lower) === kindOf(range?.upper) ? kindOf(range?.lower) : '';
    const ofKind = IDBKeyRange.bound([userId, name, kind], [userId, name, `${kind}\uffff`]);
    const { places, unknown } = await database.transact(['names'], 'readonly', async (store) => {
      const all = (await store('names').getAllKeys(ofKind)).filter(([, , digest]) =>
        reaches(range, kindOf(digest)),
      );
      const unread = all.filter(([, , digest]) => !keysByDigest.has(digest));
      const read = unread.map(async (place) => [place, (await store('names').get(place)) as Bytes] as const);
      return { places: all, unknown: await Promise.all(read) };
    });
    await Promise.all(
      unknown.map(async ([place, bytes]) => {
        const key = await open('name', place, bytes);
        if (key !== damaged) keysByDigest.set(place[2], key as IDBValidKey);
      }),
    );
    return places.map(([, , digest]) => keysByDigest.get(digest)).filter((key) => key !== undefined);
  }

  /** Reads that are asked for together share a transaction, whose round trip costs more than a small read does. */
  const find = gathered(async (wanted: [name: string, key: IDBValidKey][]) => {
    const places = await Promise.all(wanted.map(([name, key]) => placeOf(name, key)));
    return database.transact(['values'], 'readonly', (store) =>
      Promise.all(
        places.map(async (place) => ({
          place,
          bytes: (await store('values').get(place)) as Bytes | undefined,
        })),
      ),
    );
  });

  async function read(name: string, key: IDBValidKey) {
    const { place, bytes } = await find([name, key]);
    const value = bytes && (await open('value', place, bytes));
    return value === damaged ? recover(name, key) : value;
  }

  const lastNumberPlace: Place = [userId, 'last number', 0];

  return {
    /** In no order. */
    async keysIn(name: string, range: IDBKeyRange | undefined) {
      // Numbers sort before all other keys.
      const [lower, upper] = [range?.lower ?? -Infinity, range?.upper ?? []] as unknown[];
      const found = await Promise.all([
        typeof lower === 'number' ? numberKeys(name) : [],
        typeof upper === 'number' ? [] : otherKeys(name, range),
      ]);
      return [...found[0], ...found[1]].filter((key) => range?.includes(key) ?? true);
    },

    get: (name: string, wanted: readonly IDBValidKey[]) => Promise.all(wanted.map((key) => read(name, key))),

    /** The last key that the outbox has given to an entry. */
    lastNumber: async () =>
      ((await database.transact(['values'], 'readonly', (store) => store('values').get(lastNumberPlace))) ??
        0) as number,

    noteLastNumber:
      (number: number): StoreStep =>
      (store) =>
        store('values').put(number, lastNumberPlace),

    /** Encrypts now, and returns the step that stores the result. */
    async prepare(name: string, writes: Writes): Promise<StoreStep> {
      const deleted = await Promise.all(writes.deleted.map((key) => placeOf(name, key)));
      const put = await Promise.all(
        writes.put.map(async ({ key, value }) => {
          const place = await placeOf(name, key);
          return {
            place,
            value: await encrypt(keys.values, wording('value', place), value),
            key: typeof key !== 'number' && (await encrypt(keys.values, wording('name', place), key)),
          };
        }),
      );
      return (store) =>
        Promise.all([
          ...deleted.flatMap((place) => [store('values').delete(place), store('names').delete(place)]),
          ...put.map(({ place, value }) => store('values').put(value, place)),
          ...put.flatMap(({ place, key }) => (key ? store('names').put(key, place) : [])),
        ]);
    },
  };
}
