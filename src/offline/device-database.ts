import type { DBSchema } from 'idb';
import { type Database, type Migration, openDatabase, type Store, type Stores } from '@/api/database';

/** What a store's values are is known only to the module that writes them. */
export interface DeviceSchema extends DBSchema {
  /** The unsent changes by number, and their files by text. It is never wiped; every other store is. */
  outbox: { key: number | string; value: unknown };
  /** The accepted changes that reads may not show yet. */
  confirmed: { key: number; value: unknown };
  /** The answers to single calls, and images. */
  reads: { key: string; value: unknown };
  /** The chunks of the lists. Only the rows of release 2.0.0 are in the index. */
  rows: { key: [string, string]; value: unknown; indexes: { arrival: [string, number] } };
  /** The heads of the lists, the dictionaries, and the book-keeping. */
  keyval: { key: string; value: unknown };
}

export type DeviceDatabase = Database<DeviceSchema>;
export type DeviceStores = Stores<DeviceSchema>;
export type KeyvalStore = Store<DeviceSchema, 'keyval'>;

/**
 * Append only: a device runs the ones it has not had. Think twice, though: a tab of an earlier release cannot open
 * a later version, and so could not save the form that keeps it from reloading.
 */
const migrations: Migration<DeviceSchema>[] = [
  (database) => {
    database.createObjectStore('outbox', { keyPath: 'position', autoIncrement: true });
    database.createObjectStore('confirmed', { keyPath: 'confirmation' });
    database.createObjectStore('reads');
    database.createObjectStore('keyval');
    database
      .createObjectStore('rows', { keyPath: ['resource', 'id'] })
      .createIndex('arrival', ['resource', 'arrival']);
  },
];

export const openDeviceDatabase = (name = 'outpost'): DeviceDatabase => openDatabase(name, migrations);
