import type { Migrator } from './backup/load';
import { type Bus, inProcessBus } from './db/bus';
import { connect, engineOf } from './db/connect';
import type { Database, DatabaseOptions } from './db/database';
import { migrate, migrationNames } from './db/migrate';
import type { Tables } from './db/schema';
import type { Storage } from './db/transaction';
import { ownServers } from './own-modules';

const own = Object.fromEntries(
  ownServers.flatMap(({ resource, migrations }) =>
    Object.entries(migrations).map(([name, up]) => [`${resource}-${name}`, up] as const),
  ),
);

/** Every migration of this build, for a restore to run inside its transaction. */
export const restoreMigrator: Migrator<Tables> = {
  names: [...migrationNames, ...Object.keys(own)],
  run: (db, engine, only) => migrate(db, engine, { own, only, inTransaction: true }),
};

/** Connects, and brings the schema up to date. */
export async function openDatabase(location: string, options?: DatabaseOptions): Promise<Database> {
  const db = await connect(location, options);
  try {
    await migrate(db, engineOf(location), { own });
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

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
