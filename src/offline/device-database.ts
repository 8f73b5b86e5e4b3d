import { type Database, type Migration, openDatabase } from '@/api/database';

/**
 * `outbox` holds unsent changes and is never wiped. The rest is what the device has read: `reads` the
 * answers to single calls, `rows` the snapshots, `confirmed` the accepted changes that reads may not show
 * yet, and `keyval` the dictionaries and the book-keeping.
 */
export type DeviceDatabase = Database<'outbox' | 'reads' | 'rows' | 'confirmed' | 'keyval'>;

/** Append only: a device runs the ones it has not had. */
const migrations: Migration[] = [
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
