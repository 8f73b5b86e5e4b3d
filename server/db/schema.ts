import type { Kysely } from 'kysely';
import type { BrandForm } from '#contract/brand';
import type { configList } from '#contract/config';
import type { dictionaryList } from '#contract/dictionaries';
import type { itemList } from '#contract/dictionary-items';
import type { ImportProgress } from '#contract/sheets/import';
import type { AccountTables } from './tables/accounts';
import type { ActivityTables } from './tables/activity';
import type { ApiKeyTables } from './tables/api-keys';
import type { AttachmentTables } from './tables/attachments';
import type { ChatTables } from './tables/chat';
import type { Columns, Flag } from './tables/columns';
import type { DeliveryTables } from './tables/deliveries';
import type { DeviceTables } from './tables/devices';
import type { FormerTables } from './tables/former';
import type { LogTables } from './tables/log';
import type { NoticeTables } from './tables/notices';
import type { OrganisationTables } from './tables/organisation';
import type { RecordTables } from './tables/records';
import type { SessionTables } from './tables/sessions';

export interface Tables
  extends
    AccountTables,
    ActivityTables,
    ApiKeyTables,
    AttachmentTables,
    ChatTables,
    DeliveryTables,
    DeviceTables,
    FormerTables,
    LogTables,
    NoticeTables,
    OrganisationTables,
    RecordTables,
    SessionTables {
  /** What the server keeps for itself. */
  serverState: {
    name:
      | 'signingKey'
      | 'pushKeys'
      | 'secretCheck'
      | 'printedPasswordHash'
      | 'trustedTime'
      | 'lastExpiredChatEvent'
      | `menu of ${string}`;
    value: string;
  };
  config: Columns<typeof configList>;
  /** One row. */
  brand: BrandForm & { id: 1 };
  brandIcons: { file: string; bytes: Buffer };

  /** Despite the name, the imports of any list. */
  userImports: ImportProgress & {
    id: string;
    userId: string;
    /** If a key of that user's started it. */
    apiKeyId: string | null;
    dryRun: Flag;
    updateTime: number;
  };
  /** The bad rows of one batch, as JSON. */
  userImportRejects: { importId: string; firstRow: number; rows: string };

  dictionaries: Columns<typeof dictionaryList>;
  dictionaryItems: Columns<typeof itemList> & { dictId: string };

  /** One row for each transaction that stamped something. The tag tells this history from any other. */
  revisions: { revision: number; tag: string; time: number };
  /** The last revision of every record there ever was. It outlives the record. See `trailOf` for `resource`. */
  changes: { resource: string; id: string; revision: number };
  /** The size of each account's images, notices and chat messages, and under another key of its records' files. */
  storedBytes: { userId: string; bytes: number };
  receipts: { userId: string; key: string; fingerprint: string; result: string; time: number };
}

export type Db = Kysely<Tables>;

export type Engine = 'sqlite' | 'postgres';

export type Migration = (db: Kysely<unknown>, engine: Engine) => Promise<void>;
