import type { Database, Mode, Stores } from '@/api/database';
import { isStorageFull } from '@/api/errors';
import type { DeviceDatabase, DeviceSchema, DeviceStores } from '../device-database';
import { shedHistory } from '../history/forget';
import type { PersonKeys } from './data-key';
import { type EncryptedStores, encryptedStores, type StoreStep } from './encrypted-stores';
import { shedOthers } from './others-room';
import { type PendingStore, pendingStore } from './pending-store';
import { allStores, type SharedDevice } from './shared-database';

/** One more store than a personal device has, for what lies elsewhere there: tokens, small texts and keys. */
interface PersonSchema extends DeviceSchema {
  own: { key: string; value: unknown };
}

export type PersonDatabase = DeviceDatabase & Database<PersonSchema>;
export type OwnStores = Stores<PersonSchema>;
export type PersonStores = OwnStores & DeviceStores;

/** What a commit seals anew. On a full device it is less: work that cannot be carried must still be kept, and sent. */
export type Sealing = 'all' | 'changes' | 'nothing';

const less: Partial<Record<Sealing, Sealing>> = { all: 'changes', changes: 'nothing' };

/** Adds to each commit that writes to the outbox. */
export interface OutboxFollower {
  prepare(store: PersonStores, sealing: Sealing): Promise<StoreStep>;
  /** What `prepare` has seen was not committed after all. */
  onFailure(): void;
  /** Stands in for a value of the outbox that is damaged, if it can. */
  recover(committed: PersonStores, key: IDBValidKey): Promise<unknown>;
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
  const stores: EncryptedStores = encryptedStores(database, userId, keys, (name, key) =>
    name === 'outbox' ? follower?.recover(committed, key) : undefined,
  );
  const committed = ((name: string) => pendingStore(stores, name, () => 0)) as unknown as PersonStores;

  async function run<T>(
    names: readonly string[],
    mode: Mode,
    work: (store: PersonStores) => T | PromiseLike<T>,
    sealing?: Sealing,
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

    const steps = writesOutbox && follower && sealing ? [await follower.prepare(store, sealing)] : [];
    if (last > storedLast) steps.push(stores.noteLastNumber(last));
    for (const [name, one] of written()) steps.push(await stores.prepare(name, await one.writes()));
    await database.transact(allStores, mode, async (real) => {
      if (!(await real('people').count(userId)))
        throw new DOMException('Not on this device', 'NotFoundError');
      await Promise.all(steps.map((step) => step(real)));
    });
    return value;
  }

  const attempt: typeof run = (names, mode, work, sealing) =>
    locks.request(`storage ${userId}`, { mode: mode === 'readonly' ? 'shared' : 'exclusive' }, () =>
      run(names, mode, work, sealing).catch((error: unknown) => {
        follower?.onFailure();
        throw error;
      }),
    );

  /** The history has no parcels. Sealing here would need room, and could replace marks that are not yet taken in. */
  const shedOwn = () => shedHistory({ transact: attempt });

  const transact: typeof run = (names, mode, work, sealing = 'all') =>
    attempt(names, mode, work, sealing).catch(async (error: unknown) => {
      // Nothing gives way to a stored read.
      if (!isStorageFull(error) || names.includes('reads')) throw error;
      const isOutbox = names.includes('outbox');
      const hasShed = (await shedOthers(database, userId)) || (isOutbox && (await shedOwn()));
      const next = hasShed ? sealing : isOutbox && less[sealing];
      if (!next) throw error;
      return transact(names, mode, work, next);
    });
  return { transact } as PersonDatabase;
}
