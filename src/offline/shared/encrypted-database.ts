import type { Database, Mode, Stores } from '@/api/database';
import type { DeviceDatabase, DeviceSchema, DeviceStores } from '../device-database';
import type { PersonKeys } from './data-key';
import { encryptedStores, type StoreStep } from './encrypted-stores';
import { type PendingStore, pendingStore } from './pending-store';
import { allStores, type SharedDevice } from './shared-database';

/** One more store than a personal device has, for what lies elsewhere there: tokens, small texts and keys. */
interface PersonSchema extends DeviceSchema {
  own: { key: string; value: unknown };
}

export type PersonDatabase = DeviceDatabase & Database<PersonSchema>;
export type OwnStores = Stores<PersonSchema>;
export type PersonStores = OwnStores & DeviceStores;

/** Adds to each commit that writes to the outbox. */
export interface OutboxFollower {
  prepare(store: PersonStores): Promise<StoreStep>;
  /** What `prepare` has seen was not committed after all. */
  onFailure(): void;
}

/**
 * A person's own database on a shared device. It behaves like that of a personal one, and stores only encrypted values.
 *
 * A transaction of IndexedDB's ends as soon as it waits for WebCrypto. So a Web Lock keeps others out instead, reads
 * are made one by one, and the writes are encrypted at the end and then stored in one real transaction.
 */
export function openEncryptedDatabase(
  { database, locks }: SharedDevice,
  userId: string,
  keys: PersonKeys,
  follower?: OutboxFollower,
) {
  const stores = encryptedStores(database, userId, keys);

  async function run<T>(
    names: readonly string[],
    mode: Mode,
    work: (store: PersonStores) => T | PromiseLike<T>,
  ) {
    const writesOutbox = mode !== 'readonly' && names.includes('outbox');
    const storedLast = writesOutbox ? await stores.lastNumber() : 0;
    let last = storedLast;

    // The key paths of device-database.ts.
    const keyPaths: Record<string, (value: Record<string, unknown>) => unknown> = {
      outbox: (value) => (value.position ??= ++last),
      confirmed: (value) => value.confirmation,
      rows: (value) => [value.resource, value.id],
    };
    const pending = new Map<string, PendingStore>();
    function open(name: string) {
      const opened =
        pending.get(name) ?? pendingStore(stores, name, (value) => keyPaths[name]?.(value) as IDBValidKey);
      pending.set(name, opened);
      return opened;
    }
    const store = open as unknown as PersonStores;
    const written = () => [...pending].filter(([, one]) => one.isWritten());

    const value = await work(store);
    if (written().length === 0) return value;

    const steps = writesOutbox && follower ? [await follower.prepare(store)] : [];
    if (last > storedLast) steps.push(stores.noteLastNumber(last));
    for (const [name, one] of written()) steps.push(await stores.prepare(name, await one.writes()));
    await database.transact(allStores, mode, async (real) => {
      if (!(await real('people').count(userId)))
        throw new DOMException('Not on this device', 'NotFoundError');
      await Promise.all(steps.map((step) => step(real)));
    });
    return value;
  }

  const transact: typeof run = (names, mode, work) =>
    locks.request(`storage ${userId}`, { mode: mode === 'readonly' ? 'shared' : 'exclusive' }, () =>
      run(names, mode, work).catch((error: unknown) => {
        follower?.onFailure();
        throw error;
      }),
    );
  return { transact } as PersonDatabase;
}
