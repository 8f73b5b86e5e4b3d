import type { Generated, Kysely } from 'kysely';
import type { BrandForm } from '#contract/brand';
import type { configList } from '#contract/config';
import type { departmentList } from '#contract/departments';
import type { dictionaryList } from '#contract/dictionaries';
import type { itemList } from '#contract/dictionary-items';
import type { MenuForm } from '#contract/menus';
import type { roleList } from '#contract/roles';
import type { ImportProgress } from '#contract/sheets/import';
import type { PasswordState, userList } from '#contract/users';
import type { AccountTables } from './tables/accounts';
import type { ActivityTables } from './tables/activity';
import type { ApiKeyTables } from './tables/api-keys';
import type { AttachmentTables } from './tables/attachments';
import type { ChatTables } from './tables/chat';
import type { Columns, Fold, Managed, Pinyin } from './tables/columns';
import type { DeliveryTables } from './tables/deliveries';
import type { DeviceTables } from './tables/devices';
import type { FormerTables } from './tables/former';
import type { NoticeTables } from './tables/notices';
import type { RecordTables } from './tables/records';

type Flag = 0 | 1;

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
    NoticeTables,
    RecordTables {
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

  departments: Columns<typeof departmentList> & {
    createBy: string | null;
    /** Counts the moves that took departments into or out of the tree below this one. */
    reachVersion: Generated<number>;
  };
  roles: Omit<Columns<typeof roleList>, 'requiresTwoFactor'> & { requiresTwoFactor: Generated<Flag> };
  /** `params` is JSON. */
  menus: Managed & Omit<MenuForm, 'params'> & { params: string; namePinyin: Pinyin };
  roleMenus: { roleId: string; menuId: string };
  users: Omit<Columns<typeof userList>, 'roleIds'> & {
    /** Copies, so that a list sorts by them without a join. Whatever renames the source rewrites them. */
    deptName: string | null;
    deptNameFold: Fold;
    deptNamePinyin: Pinyin;
    roleNames: string;
    roleNamesFold: Fold;
    roleNamesPinyin: Pinyin;
    passwordHash: string | null;
    mustChangePassword: Generated<Flag>;
    /** What the two above come to, for the list to show and filter by. */
    passwordState: Generated<PasswordState>;
    hasSignedIn: Generated<Flag>;
    lastSignInTime: number | null;
    twoFactor: Generated<Flag>;
    /** Their place in `recipientBlocks`, and the number of their latest read mark. */
    recipientBlock: number;
    recipientSlot: string;
    readMarks: Generated<number>;
    createBy: string | null;
  };
  userRoles: { userId: string; roleId: string };
  userImports: ImportProgress & {
    id: string;
    userId: string /** If a key of that user's started it. */;
    apiKeyId: string | null;
    dryRun: Flag;
    updateTime: number;
  };
  /** The bad rows of one batch, as JSON. */
  userImportRejects: { importId: string; firstRow: number; rows: string };

  dictionaries: Columns<typeof dictionaryList>;
  dictionaryItems: Columns<typeof itemList> & { dictId: string };

  sessions: {
    id: string;
    userId: string;
    generation: number;
    /** When a token of this generation first came back: the proof that its device received it. */
    generationUsedAt: number | null;
    createTime: number;
    lastSeenAt: number;
    address: string;
    userAgent: string;
    /** Set by its first report. */
    deviceId: string | null;
  };
  captchas: { key: string; answer: string; expiresAt: number };
  signInAddresses: { userId: string; address: string; time: number };
  /** A row for each sign-in that devices have not yet been told of. */
  unannouncedSignIns: { id: string; userId: string };
  signInFailures: { account: string; address: string; failures: number; lastFailedAt: number };

  /** One row for each transaction that stamped something. The tag tells this history from any other. */
  revisions: { revision: number; tag: string; time: number };
  /** The last revision of every record there ever was. It outlives the record. See `trailOf` for `resource`. */
  changes: { resource: string; id: string; revision: number };
  /** The size of each account's images, notices and chat messages, and under another key of its records' files. */
  storedBytes: { userId: string; bytes: number };
  receipts: { userId: string; key: string; fingerprint: string; result: string; time: number };
  auditLog: {
    id: string;
    requestId: string;
    time: number;
    /** When the user made the change, if it was sent later. The device's word. */
    madeAt: number | null;
    durationMs: number;
    userId: string | null;
    username: string | null;
    nickname: string | null;
    /** Both of those. */
    operatorFold: Fold;
    operatorPinyin: Pinyin;
    address: string;
    userAgent: string;
    /** That of the session's device, at the time. */
    deviceName: string | null;
    /** 1 if the change came as a sealed parcel. */
    isCarried: 1 | null;
    /** The endpoint's method and path pattern. */
    action: string;
    resource: string;
    recordId: string | null;
    /** JSON: its name at the time, in both languages. */
    recordName: string | null;
    recordNameFold: Fold;
    /** The envelope's code. */
    outcome: string;
    /** JSON: a refusal's message, in both languages. */
    reason: string | null;
    /** The address, the record's name and the changed values. */
    searchFold: Fold;
    /** JSON: the changed fields, each with `before` and `after`. */
    changes: string | null;
    /** Shared by the refusals of one caller, call and outcome in one hour, whose entries are numbered from 0. */
    series: string | null;
    placeInSeries: number | null;
    /** How many later refusals this entry also stands for, and the time of the last. */
    repeats: number | null;
    lastTime: number | null;
  };
}

export type Db = Kysely<Tables>;

export type Engine = 'sqlite' | 'postgres';

export type Migration = (db: Kysely<unknown>, engine: Engine) => Promise<void>;
