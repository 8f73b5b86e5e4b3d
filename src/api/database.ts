import { type DBSchema, type IDBPDatabase, type IDBPObjectStore, openDB, type StoreNames, unwrap } from 'idb';
import type { UseStore } from 'idb-keyval';

export type Migration<Schema extends DBSchema> = (database: IDBPDatabase<Schema>) => void;

/** An object store within a transaction. Encrypted storage offers no more than this, and has no index. */
export type Store<Schema extends DBSchema, Name extends StoreNames<Schema>> = Pick<
  IDBPObjectStore<Schema, readonly StoreNames<Schema>[], Name, 'readwrite'>,
  'get' | 'getAll' | 'getAllKeys' | 'count' | 'put' | 'delete' | 'clear' | 'index'
>;

/** Gives the object stores of one transaction by name. */
export type Stores<Schema extends DBSchema> = <Name extends StoreNames<Schema>>(
  name: Name,
) => Store<Schema, Name>;

/** `durable` is `readwrite` that waits until the disk has the data. */
export type Mode = 'readonly' | 'readwrite' | 'durable';

export interface Database<Schema extends DBSchema> {
  /**
   * Runs `work` in one transaction, and resolves once that has committed. If `work` throws, nothing is written.
   * It must await each of its requests, and nothing else.
   */
  transact<T>(
    stores: readonly StoreNames<Schema>[],
    mode: Mode,
    work: (store: Stores<Schema>) => T | PromiseLike<T>,
  ): Promise<T>;
}

interface PlainDatabase<Schema extends DBSchema> extends Database<Schema> {
  /** One store, for idb-keyval's functions. */
  keyval(name: StoreNames<Schema>): UseStore;
}

/**
 * An IndexedDB database that opens on first use, and again after the browser has closed or deleted it.
 * Its version is the number of migrations.
 */
export function openDatabase<Schema extends DBSchema>(
  name: string,
  migrations: readonly Migration<Schema>[],
): PlainDatabase<Schema> {
  let connection: Promise<IDBPDatabase<Schema>> | undefined;

  const connect = () =>
    (connection ??= openDB<Schema>(name, migrations.length, {
      upgrade(database, oldVersion) {
        for (const migrate of migrations.slice(oldVersion)) migrate(database);
      },
      blocking: (_ours, _theirs, { target }) => (target as IDBDatabase).close(),
    }));

  /** A closed connection shows only when a transaction is started on it. */
  const begin = <T>(start: (database: IDBPDatabase<Schema>) => T) =>
    connect()
      .then(start)
      .catch(() => {
        connection = undefined;
        return connect().then(start);
      });

  return {
    async transact(stores, mode, work) {
      const transaction = await begin((database) =>
        mode === 'durable'
          ? database.transaction(stores, 'readwrite', { durability: 'strict' })
          : database.transaction(stores, mode as 'readwrite'),
      );
      const working = (async () => work((store) => transaction.objectStore(store)))();
      // After a failed request, the transaction has aborted already.
      working.catch(() => transaction.abort()).catch(() => undefined);
      // The request's error names the cause, such as a full disk, where the transaction's may not.
      const done = transaction.done.catch((error: unknown) => working.then(() => Promise.reject(error)));
      const [value] = await Promise.all([working, done]);
      return value;
    },

    keyval: (store) => async (mode, work) =>
      work(
        await begin((database) =>
          unwrap(database)
            .transaction(store as string, mode)
            .objectStore(store as string),
        ),
      ),
  };
}
