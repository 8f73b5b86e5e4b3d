import { promisifyRequest, type UseStore } from 'idb-keyval';

export type Migration = (database: IDBDatabase) => void;

export interface Database<Store extends string> {
  /** Resolves once the transaction has committed. `work` may await only that transaction's requests. */
  transact<T>(
    stores: readonly Store[],
    mode: IDBTransactionMode | 'durable',
    work: (store: (name: Store) => IDBObjectStore) => T | PromiseLike<T>,
  ): Promise<T>;
  /** One store, for idb-keyval's functions. */
  keyval(name: Store): UseStore;
}

/** A request's result. What a store holds is known only to the module that owns it. */
export const result = <T>(request: IDBRequest) => promisifyRequest<T>(request);

/**
 * An IndexedDB database that opens on first use, and again after the browser has closed or deleted it.
 * Its version is the number of migrations.
 */
export function openDatabase<Store extends string>(
  name: string,
  migrations: readonly Migration[],
): Database<Store> {
  let connection: Promise<IDBDatabase> | undefined;

  async function connect() {
    const request = indexedDB.open(name, migrations.length);
    request.addEventListener('upgradeneeded', ({ oldVersion }) => {
      for (const migrate of migrations.slice(oldVersion)) migrate(request.result);
    });
    const database = await promisifyRequest(request);
    database.addEventListener('versionchange', () => database.close());
    return database;
  }

  async function begin(stores: readonly Store[], mode: IDBTransactionMode | 'durable') {
    const start = async () => {
      const database = await (connection ??= connect());
      return mode === 'durable'
        ? database.transaction(stores, 'readwrite', { durability: 'strict' })
        : database.transaction(stores, mode);
    };
    return start().catch(() => {
      connection = undefined;
      return start();
    });
  }

  return {
    async transact(stores, mode, work) {
      const transaction = await begin(stores, mode);
      const committed = promisifyRequest(transaction);
      const working = (async () => work((store) => transaction.objectStore(store)))();
      // A throw would leave the writes before it to commit. After a failed request, it has aborted already.
      working.catch(() => transaction.abort()).catch(() => undefined);
      const [value] = await Promise.all([working, committed]);
      return value;
    },
    keyval: (store) => async (mode, work) => work((await begin([store], mode)).objectStore(store)),
  };
}
