import { sql } from 'kysely';
import { itemsOf, refersToRecords, type Values } from '#contract/fields/values';
import { holds } from '#contract/permissions';
import type { RecordRow } from '#contract/records/record-api';
import { type RecordType, statesToApprove } from '#contract/records/record-type';
import type { Changes } from '#contract/sync';
import { readingsOf } from '#contract/text/pinyin';
import { addAttachments } from '../attachments/claims';
import { always, countOf, whereAll } from '../db/paging';
import { withInstants } from '../db/times';
import type { Reader } from '../http/route';
import type { Actor } from '../identity/actor';
import { actingWith, scopeKey } from '../modules/access/scope';
import { changesSince } from '../modules/sync/changes-since';
import { noLongerThere } from '../records/bin';
import { ownedInScope, readableBy } from '../records/scope';
import type { ListQuery } from '../records/table';
import { forbidden } from '../refusal';
import { keptBy } from './keep';
import { namesIn } from './names';
import { pageOf } from './order';
import { conditionsOf, quickCount } from './query';
import { recordsById, recordsOf, recordsWithin, type StoredRecord, valuesIn } from './store';
import { getType, linkedTypes, standingOf } from './types';

function rowOf(
  { fields }: RecordType,
  { type: _key, texts: _texts, content, lastStep, ...record }: StoredRecord,
): RecordRow {
  const stored = JSON.parse(content) as Values;
  const readings = Object.entries(readingsOf(stored)).filter(([id]) =>
    fields.some((field) => field.id === id),
  );
  return {
    ...valuesIn(stored, fields),
    ...withInstants(record),
    ...(readings.length > 0 && { pinyin: Object.fromEntries(readings) }),
    lastStep: lastStep === null ? null : (JSON.parse(lastStep) as RecordRow['lastStep']),
  };
}

/** Records as the API sends them to this reader. */
export async function presentRecords(call: Reader, type: RecordType, records: readonly StoredRecord[]) {
  const rows = records.map((record) => rowOf(type, record));
  const referring = type.allFields.filter(refersToRecords);
  const stepTakers = rows.flatMap(({ lastStep }) => lastStep?.by ?? []);
  const known = await namesIn(call, referring, rows, stepTakers);
  for (const row of rows) {
    const ids = [...referring.flatMap(({ id }) => itemsOf(row[id])), row.lastStep?.by].map(String);
    row.names = Object.fromEntries(ids.flatMap((id) => (known.has(id) ? [[id, known.get(id) ?? '']] : [])));
  }
  await addAttachments(call.db, type.fields, rows);
  return rows;
}

/** The records of a type that a permission lets the actor act on. All may read those of a shared type. */
const reachOf = (actor: Actor, type: RecordType, action: string) =>
  action === 'query' ? readableBy(actor, type) : ownedInScope(actor, type.permission(action));

/** Nothing if there is no such record; a refusal if there is, beyond the scope of the permission for any of `actions`. */
export async function findRecord(
  { db, actor }: Reader,
  type: RecordType,
  id: string,
  actions: readonly string[] = ['query'],
) {
  const reaches = sql.join(
    actions.map((action) => reachOf(actor, type, action)),
    sql` and `,
  );
  const found = await recordsOf(db, type)
    .select(sql<0 | 1>`case when ${reaches} then 1 else 0 end`.as('isReached'))
    .where('id', '=', id)
    .executeTakeFirst();
  if (!found) return undefined;
  const { isReached, ...record } = found;
  if (!isReached)
    throw forbidden({
      en: 'This record is not yours to work on. It may have passed to someone else',
      zh: '你无权处理这条记录，它可能已转给他人',
    });
  return record;
}

export async function getRecord(call: Reader, type: RecordType, id: string, actions?: readonly string[]) {
  const record = await findRecord(call, type, id, actions);
  if (!record) throw await noLongerThere(call.db, type, id);
  return record;
}

export async function recordPage(call: Reader, type: RecordType, query: ListQuery) {
  const { db, actor } = call;
  const scope = readableBy(actor, type);
  const records = whereAll(recordsWithin(db, type, scope), ...conditionsOf(db, type, query));
  const list = await pageOf(type, records, query);
  async function count() {
    // A first page that is not full is the whole list.
    if (query.pageNum === 1 && list.length < query.pageSize) return list.length;
    return (scope === always ? await quickCount(db, type, query) : undefined) ?? countOf(records);
  }
  const total = await count();
  return { list: await presentRecords(call, type, list), total };
}

/** Differs whenever the actor comes to see other records of a type without their changing. */
const viewOf = (actor: Actor, type: RecordType) =>
  type.scoped ? scopeKey(actingWith(actor, type.access)) : '';

/** What changed since a cursor among the records that the caller's device keeps, or with `all` that they may see. */
export async function syncRecords(
  call: Reader,
  type: RecordType,
  query: { cursor?: string | undefined; limit: number; all?: boolean | undefined },
): Promise<Changes<RecordRow>> {
  const { db, actor } = call;
  const { downloadVersion, keptFrom, records } = await standingOf(db, type);
  const [scope, kept] = [readableBy(actor, type), query.all ? always : keptBy(actor, type, keptFrom)];
  // A row has the names of the linked records that its reader sees.
  const partlySeen = (await linkedTypes(db, type.fields)).filter(
    (linked) => readableBy(actor, linked) !== always,
  );
  const linkViews = partlySeen.map((linked) => holds(actor, linked.access) && viewOf(actor, linked));
  const changes = await changesSince(db, query, {
    resource: type.resource,
    visible: recordsById(db, type, scope, kept),
    scopeKey: viewOf(actor, type),
    shape: JSON.stringify([downloadVersion, linkViews, kept !== always && statesToApprove(actor, type)]),
    total: scope === always && kept === always ? records : whereAll(recordsWithin(db, type, scope), kept),
    present: (stored) => presentRecords(call, type, stored),
  });
  // Rows that were read after a save lack what it added, and their stamps would not come again.
  if ((await standingOf(db, type)).version !== type.version)
    return syncRecords(call, await getType(db, type.key), query);
  return { ...changes, typeVersion: type.version };
}
