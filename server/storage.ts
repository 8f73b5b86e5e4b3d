import { engineOf, openDatabase } from './db/connect';
import type { DatabaseOptions } from './db/database';
import type { Storage } from './db/transaction';
import { type Bus, inProcessBus } from './live/bus';

/** Does `work` on the database at `location`, with the bus that reaches every server on it. */
export async function withStorage<T>(
  location: string,
  work: (storage: Storage) => Promise<T>,
  options?: DatabaseOptions,
) {
  const db = await openDatabase(location, options);
  let bus: Bus | undefined;
  try {
    bus =
      engineOf(location) === 'postgres'
        ? await (await import('./live/postgres-bus')).postgresBus(location, db)
        : inProcessBus();
    return await work({ db, clock: Date, bus });
  } finally {
    await bus?.close();
    await db.destroy();
  }
}
