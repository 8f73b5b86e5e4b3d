import { type Kysely, Migrator } from 'kysely';
import { reasonOf, StartupError } from '../startup-error';
import { createInitialSchema } from './migrations/0001-initial';
import { createNoticeTables } from './migrations/0002-notices';
import { createActivityTables } from './migrations/0003-activity';
import { createChatTables } from './migrations/0004-chat';
import { createAccountTables } from './migrations/0005-accounts';
import { widenFolds } from './migrations/0006-text';
import { createFormerRecordTables } from './migrations/0007-former-records';
import { countRecipients } from './migrations/0008-recipient-counts';
import { prepareRetention } from './migrations/0009-retention';
import { createSignInAddresses } from './migrations/0010-sign-in-addresses';
import { packRecipientBlocks } from './migrations/0011-recipient-blocks';
import { foldLoggedNames } from './migrations/0012-logged-names';
import { stampOptionLists } from './migrations/0013-option-lists';
import { addJobDetails } from './migrations/0014-job-details';
import { createFormerTeamRecords } from './migrations/0015-former-team-records';
import { addSignInDetails } from './migrations/0016-sign-in-details';
import { createRecordTables } from './migrations/0017-record-types';
import { createAttachmentTables } from './migrations/0018-attachments';
import { addFormerDepartmentNames } from './migrations/0019-former-department-names';
import { createDeviceTables } from './migrations/0020-devices';
import { addUrgentNotices } from './migrations/0021-urgent-notices';
import { addSignInRules } from './migrations/0022-sign-in-rules';
import { createApiKeys } from './migrations/0023-api-keys';
import { createBrandTables } from './migrations/0024-brand';
import { createDeliveryTables } from './migrations/0025-deliveries';
import type { Db, Engine, Migration } from './schema';

/** They run in the order of their names. Add to the list; never change what has shipped. */
const migrations: Record<string, Migration> = {
  '0001-initial': createInitialSchema,
  '0002-notices': createNoticeTables,
  '0003-activity': createActivityTables,
  '0004-chat': createChatTables,
  '0005-accounts': createAccountTables,
  '0006-text': widenFolds,
  '0007-former-records': createFormerRecordTables,
  '0008-recipient-counts': countRecipients,
  '0009-retention': prepareRetention,
  '0010-sign-in-addresses': createSignInAddresses,
  '0011-recipient-blocks': packRecipientBlocks,
  '0012-logged-names': foldLoggedNames,
  '0013-option-lists': stampOptionLists,
  '0014-job-details': addJobDetails,
  '0015-former-team-records': createFormerTeamRecords,
  '0016-sign-in-details': addSignInDetails,
  '0017-record-types': createRecordTables,
  '0018-attachments': createAttachmentTables,
  '0019-former-department-names': addFormerDepartmentNames,
  '0020-devices': createDeviceTables,
  '0021-urgent-notices': addUrgentNotices,
  '0022-sign-in-rules': addSignInRules,
  '0023-api-keys': createApiKeys,
  '0024-brand': createBrandTables,
  '0025-deliveries': createDeliveryTables,
};

export const migrationNames = Object.keys(migrations);

interface Options {
  /** The migrations of a team's own modules, by their full names. */
  own?: Record<string, Migration>;
  /** Only these, to rebuild the schema of an earlier release. */
  only?: readonly string[] | undefined;
  /** The caller has begun a transaction on this connection. */
  inTransaction?: boolean;
}

export async function migrate(db: Db, engine: Engine, { own, only, inTransaction = false }: Options = {}) {
  const wanted = Object.entries({ ...migrations, ...own })
    .filter(([name]) => only?.includes(name) ?? true)
    .map(([name, up]) => [name, { up: (trx: Kysely<unknown>) => up(trx, engine) }] as const);
  const { error } = await new Migrator({
    db,
    provider: { getMigrations: () => Promise.resolve(Object.fromEntries(wanted)) },
    disableTransactions: inTransaction,
    // A team's own migrations and those of a later release need not arrive in the order of their names.
    allowUnorderedMigrations: true,
  }).migrateToLatest();
  if (!error) return;

  const reason = reasonOf(error);
  const missing = /previously executed migration (.*) is missing/.exec(reason)?.[1];
  throw new StartupError(
    missing
      ? `This database was written by a newer release of Outpost, or with a module or a field that this build lacks (${missing}).`
      : `Cannot prepare the database (${reason}).`,
  );
}
