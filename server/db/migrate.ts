import { type Migration, Migrator } from 'kysely';
import { reasonOf, StartupError } from '../startup-error';
import { createInitialSchema } from './migrations/0001-initial';
import { createNoticeTables } from './migrations/0002-notices';
import { createActivityTables } from './migrations/0003-activity';
import { createChatTables } from './migrations/0004-chat';
import { createAccountTables } from './migrations/0005-accounts';
import type { Db, Engine } from './schema';

export async function migrate(db: Db, engine: Engine) {
  const migrations: Record<string, Migration> = {
    '0001-initial': { up: (trx) => createInitialSchema(trx, engine) },
    '0002-notices': { up: (trx) => createNoticeTables(trx, engine) },
    '0003-activity': { up: (trx) => createActivityTables(trx, engine) },
    '0004-chat': { up: (trx) => createChatTables(trx, engine) },
    '0005-accounts': { up: (trx) => createAccountTables(trx, engine) },
  };
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } });
  const { error } = await migrator.migrateToLatest();
  if (!error) return;

  const reason = reasonOf(error);
  throw new StartupError(
    /previously executed migration .* is missing/.test(reason)
      ? 'This database was written by a newer release of Outpost: run that release or a later one.'
      : `Cannot prepare the database (${reason}).`,
  );
}
