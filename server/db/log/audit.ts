import { v7 as uuid } from 'uuid';
import { type Code, codes } from '#contract/codes';
import { refersToRecords } from '#contract/fields/values';
import { fold } from '#contract/fold';
import type { Wording } from '#contract/language';
import { recordKinds } from '#contract/records/registry';
import { batches } from '../batches';
import { type Fields, sameValue } from '../merge';
import { pinyinOrNull } from '../pinyin';
import type { Db } from '../schema';
import { spendLogAllowance } from './allowance';
import { nameIn, nameOfRecord } from './record-names';
import { refusalStatement } from './refusal-series';

interface Author {
  id: string;
  username: string;
  nickname: string;
}

/** The request behind a write. */
export interface Origin {
  requestId: string;
  startedAt: number;
  madeAt: number | null;
  address: string;
  userAgent: string;
  action: string;
  resource: string;
  user?: Author | undefined;
  /** That of the device which the session is on. */
  deviceName?: string | null;
  /** 1 if the change came as a sealed parcel. */
  isCarried?: 1 | null;
}

/** What the request did to one record. Only form fields belong here, never a secret. */
export interface AuditEntry {
  recordId: string | null;
  resource?: string;
  /** Where the endpoint alone does not say what was done. */
  action?: string;
  before?: Fields | undefined;
  after?: Fields | undefined;
  /** Where neither form holds the record's name, and it cannot be looked up. */
  name?: string;
  /** Why the request came to nothing. */
  refusal?: { code: Code; wording: Wording };
  /** Who turned out to be calling, where the request had no session. */
  user?: Author | undefined;
}

const changedFields = ({ before, after }: AuditEntry) =>
  Object.keys({ ...before, ...after })
    .filter((field) => !sameValue(before?.[field], after?.[field]))
    .map((field) => [field, { before: before?.[field], after: after?.[field] }] as const);

const asJson = (value: object | undefined) => (value ? JSON.stringify(value) : null);

/** Ids would only make false matches. */
const isSearchable = (resource: string, id: string) =>
  !/Ids?$/.test(id) &&
  !recordKinds.get(resource)?.fields?.some((field) => field.id === id && refersToRecords(field));

/** A search cannot hold a line break, so it never matches across two of these. */
const foldedLines = (texts: readonly unknown[]) =>
  [...new Set(texts)].flatMap((text) => (typeof text === 'string' && fold(text)) || []).join('\n') || null;

async function rowOf(db: Db, origin: Origin, entry: AuditEntry) {
  const { recordId, resource = origin.resource, user = origin.user, refusal } = entry;
  const name =
    (entry.name ? { zh: entry.name, en: entry.name } : undefined) ??
    nameIn(resource, entry.after ?? entry.before) ??
    (recordId ? await nameOfRecord(db, resource, recordId) : undefined);
  const changed = changedFields(entry);
  const values = changed.flatMap(([field, { before, after }]) =>
    isSearchable(resource, field) ? [before, after] : [],
  );
  return {
    userId: user?.id ?? null,
    username: user?.username ?? null,
    nickname: user?.nickname ?? null,
    operatorFold: foldedLines([user?.nickname, user?.username]),
    operatorPinyin: pinyinOrNull(user?.nickname ?? null, 'person'),
    searchFold: foldedLines([origin.address, origin.deviceName, name?.zh, name?.en, ...values]),
    action: entry.action ?? origin.action,
    resource,
    recordId,
    recordName: asJson(name),
    recordNameFold: foldedLines([name?.zh, name?.en]),
    outcome: refusal?.code ?? codes.success,
    reason: asJson(refusal?.wording),
    changes: changed.length > 0 ? asJson(Object.fromEntries(changed)) : null,
  };
}

/** Who is calling. Before a sign-in, that is the account that they name, if there is one, at their address. */
const callerOf = ({ user, address }: Origin, named: string | null) => user?.id ?? `${named ?? ''} ${address}`;

/** A row's ids, numbers and index entries. */
const fixedBytes = 500;

const sizeOf = (row: object) =>
  Object.values(row).reduce<number>(
    (sum, cell) => sum + (typeof cell === 'string' ? Buffer.byteLength(cell) : 0),
    fixedBytes,
  );

/** The statements that add these entries to the log. Refuses a caller who has used up their allowance of it. */
export async function auditStatements(db: Db, now: number, origin: Origin, entries: readonly AuditEntry[]) {
  const { startedAt, user: _caller, ...request } = origin;
  const shared = { ...request, time: now, durationMs: Math.round(performance.now() - startedAt) };
  const rows = await Promise.all(
    entries.map(async (entry) => ({ ...shared, id: uuid(), ...(await rowOf(db, origin, entry)) })),
  );
  const done = rows.filter(({ outcome }) => outcome === codes.success);
  const refused = rows.filter(({ outcome }) => outcome !== codes.success);
  if (done[0])
    spendLogAllowance(
      callerOf(origin, done[0].userId),
      done.reduce((sum, row) => sum + sizeOf(row), 0),
    );
  return [
    ...[...batches(done)].map((batch) => db.insertInto('auditLog').values(batch)),
    ...refused.map((row) => refusalStatement(db, callerOf(origin, row.userId), row)),
  ];
}
