import type { Field } from '#contract/fields/kinds';
import { itemsOf, targetOf, type Values } from '#contract/fields/values';
import type { RecordType } from '#contract/records/record-type';
import { batches } from '../db/batches';
import { sameValue } from '../db/merge';
import type { Db } from '../db/schema';
import type { Tx } from '../db/transaction';
import type { Reader } from '../http/route';
import { authorName } from '../identity/api-keys';
import { readableBy } from '../records/scope';
import { keysOfField } from './keys';
import { recordsById, type StoredRecord } from './store';
import { latestTypes, linkedTypes } from './types';

/** Its title, or its number if that is empty. */
export const nameOf = (type: RecordType, { content, number }: Pick<StoredRecord, 'content' | 'number'>) =>
  ((JSON.parse(content) as Values)[type.titleField] as string | undefined) ?? type.numberOf({ number });

/** Looks up any number of ids, a batch to a query. Resolves with pairs of id and name. */
async function namePairs(
  ids: readonly string[],
  find: (batch: string[]) => Promise<{ id: string; name: string }[]>,
) {
  const names: [string, string][] = [];
  for (const batch of batches(ids)) for (const { id, name } of await find(batch)) names.push([id, name]);
  return names;
}

/** The names of users, also of deleted ones, and of API keys, as pairs of id and name. */
export const peopleNames = (db: Db, ids: readonly string[]) =>
  namePairs(ids, (batch) => {
    const present = db.selectFrom('users').select(['id', 'nickname as name']).where('id', 'in', batch);
    const former = db.selectFrom('formerUsers').select(['id', 'nickname as name']).where('id', 'in', batch);
    const keys = db
      .selectFrom('apiKeys')
      .select(['id', authorName.as('name')])
      .where('id', 'in', batch);
    return former.unionAll(present).unionAll(keys).execute();
  });

const departmentNames = (db: Db, ids: readonly string[]) =>
  namePairs(ids, (batch) => {
    const present = db.selectFrom('departments').select(['id', 'name']).where('id', 'in', batch);
    const former = db.selectFrom('formerDepartments').select(['id', 'name']).where('id', 'in', batch);
    return former.unionAll(present).execute();
  });

const linkNames = ({ db, actor }: Reader, target: RecordType, ids: readonly string[]) =>
  namePairs(ids, async (batch) => {
    const readable = recordsById(db, target, readableBy(actor, target)).where('id', 'in', batch);
    return (await readable.execute()).map((record) => ({ id: record.id, name: nameOf(target, record) }));
  });

/**
 * By id, the names of what some values refer to, and of further `people`. A linked record has one only if the reader may
 * see it.
 */
export async function namesIn(
  call: Reader,
  fields: readonly Field[],
  rows: readonly Values[],
  people: readonly string[] = [],
) {
  function idsOf(resource: string) {
    const referring = fields.filter((field) => sameValue(targetOf(field), { resource }));
    return [...new Set(rows.flatMap((row) => referring.flatMap(({ id }) => itemsOf(row[id]).map(String))))];
  }
  const names = [
    await peopleNames(call.db, [...new Set([...idsOf('users'), ...people])]),
    await departmentNames(call.db, idsOf('departments')),
  ];
  for (const target of await linkedTypes(call.db, fields))
    names.push(await linkNames(call, target, idsOf(target.resource)));
  return new Map(names.flat());
}

/**
 * Has devices fetch again the rows that link to a record, once its name has changed, gone or come back. A device that
 * keeps all of the record's type takes the name from that list, and needs no such word.
 */
export async function stampLinksTo({ db, stamp }: Tx, target: RecordType, id: string) {
  if (!Object.values(target.definition.keep ?? {}).some(Boolean)) return;
  for (const type of await latestTypes(db))
    for (const field of type.fields.filter((one) => one.kind === 'link' && one.to === target.resource)) {
      const linking = await keysOfField(db, type, field).select('recordId').where('value', '=', id).execute();
      if (linking.length > 0)
        stamp(
          type.resource,
          linking.map(({ recordId }) => recordId),
        );
    }
}
