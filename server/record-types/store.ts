import { type Expression, type Selectable, sql, type SqlBool } from 'kysely';
import type { Field } from '#contract/fields/kinds';
import { emptyOf, isEmpty, isUnique, type Values } from '#contract/fields/values';
import { fold } from '#contract/fold';
import type { RecordType } from '#contract/records/record-type';
import { batches } from '../db/batches';
import { sameValue } from '../db/merge';
import { always } from '../db/paging';
import type { Db, Tables } from '../db/schema';
import type { Tx } from '../db/transaction';
import { takenWording } from '../records/table';
import { invalidField } from '../refusal';
import { idsWithText, keysOf } from './keys';

// The reads and writes of the tables of records. Nothing here knows who may do what.

export type StoredRecord = Selectable<Tables['records']>;

const allRecords = (db: Db) => db.selectFrom('records').selectAll('records');

export const recordsOf = (db: Db, { key }: RecordType) => allRecords(db).where('records.type', '=', key);

// SQLite has no statistics here, and takes any index that starts with the type to find few rows. `is true` keeps a
// test off the indexes, so that a better one is used.

/** Those in a data scope, found by whose they are. */
export const recordsWithin = (db: Db, type: RecordType, scope: Expression<SqlBool>) =>
  scope === always
    ? recordsOf(db, type)
    : allRecords(db)
        .where(sql<SqlBool>`(records.type = ${type.key}) is true`)
        .where(scope);

/** For a query that goes on to name its records by id. */
export const recordsById = (db: Db, { key }: RecordType, ...conditions: Expression<SqlBool>[]) =>
  allRecords(db).where(
    sql<SqlBool>`(${sql.join([sql`records.type = ${key}`, ...conditions], sql` and `)}) is true`,
  );

/** Those of its form, and then those that are archived. */
export const everyField = ({ fields, archived = [] }: RecordType) => [...fields, ...archived];

export const valuesIn = (content: Values, fields: readonly Field[]) =>
  Object.fromEntries(fields.map((field) => [field.id, content[field.id] ?? emptyOf(field)]));

/** A stored record's value for every field that its type ever had. */
export const valuesOf = (type: RecordType, { content }: Pick<StoredRecord, 'content'>) =>
  valuesIn(JSON.parse(content) as Values, everyField(type));

/** The columns that hold these values, and their keys. */
function contentOf(type: RecordType, id: string, values: Values) {
  const keys = keysOf(type, id, everyField(type), values);
  const readings = keys.flatMap(({ field, pinyin }) =>
    pinyin ? [[field, pinyin.split('\n')[0]] as const] : [],
  );
  const filled = Object.entries(values).filter(([, value]) => !isEmpty(value));
  const pinyin = readings.length > 0 ? Object.fromEntries(readings) : undefined;
  const content = JSON.stringify({ ...Object.fromEntries(filled), pinyin });
  const texts = keys.flatMap((key) => [key.fold ?? [], key.pinyin ?? []].flat()).join('\n');
  return { keys, content, texts };
}

async function insertKeys(db: Db, keys: readonly Tables['recordKeys'][]) {
  for (const batch of batches(keys)) await db.insertInto('recordKeys').values(batch).execute();
}

const counted = (db: Db, { key }: RecordType, added: 1 | -1) =>
  db
    .updateTable('recordTypes')
    .set({ records: sql`records + ${sql.lit(added)}` })
    .where('key', '=', key);

type NewRecord = Omit<StoredRecord, 'type' | 'content' | 'texts' | 'number'> & { number?: number };

/** A record that brings no number takes the next one at its commit, so that writes need not wait for each other. */
export async function insertRecord(
  { db, deferInCommitOrder }: Tx,
  type: RecordType,
  record: NewRecord,
  values: Values,
) {
  const { keys, ...columns } = contentOf(type, record.id, values);
  await db
    .insertInto('records')
    .values({ number: 0, ...record, type: type.key, ...columns })
    .execute();
  await insertKeys(db, keys);
  if (record.number) return deferInCommitOrder(counted(db, type, 1));
  deferInCommitOrder(counted(db, type, 1).set({ lastNumber: sql`last_number + 1` }));
  const number = db.selectFrom('recordTypes').select('lastNumber').where('key', '=', type.key);
  deferInCommitOrder(db.updateTable('records').set({ number }).where('id', '=', record.id));
}

/** Also marks it as changed just now. */
export async function updateColumns({ db, now }: Tx, id: string, columns: Partial<StoredRecord> = {}) {
  await db
    .updateTable('records')
    .set({ ...columns, updateTime: now })
    .where('id', '=', id)
    .execute();
}

export async function updateValues(tx: Tx, type: RecordType, id: string, values: Values, before: Values) {
  const changed = Object.keys(values).filter((field) => !sameValue(values[field], before[field]));
  const { keys, ...columns } = contentOf(type, id, values);
  await updateColumns(tx, id, columns);
  await tx.db.deleteFrom('recordKeys').where('recordId', '=', id).where('field', 'in', changed).execute();
  await insertKeys(
    tx.db,
    keys.filter(({ field }) => changed.includes(field)),
  );
}

export async function deleteRecord({ db, deferInCommitOrder }: Tx, type: RecordType, id: string) {
  await db.deleteFrom('records').where('id', '=', id).execute();
  deferInCommitOrder(counted(db, type, -1));
}

/** Refuses a unique value that another record has. It goes by the latest version, whichever its author saw. */
export async function refuseTaken(
  { db, lock }: Tx,
  type: RecordType,
  id: string,
  values: Values,
  before: Values = {},
) {
  for (const field of type.fields.filter(isUnique)) {
    const value = values[field.id] as string;
    if (isEmpty(value) || value === before[field.id]) continue;
    await lock(`${type.resource} ${field.id} ${fold(value)}`);
    if (await idsWithText(db, type, field, [value]).where('recordId', '!=', id).limit(1).executeTakeFirst())
      throw invalidField(field.id, takenWording(type, field));
  }
}
