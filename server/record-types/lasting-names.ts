import { targetOf } from '#contract/fields/values';
import { resourceOfType } from '#contract/records/names';
import type { RecordType } from '#contract/records/record-type';
import { oldestExpired, rowsAtOnce, type Sweep, type Until } from '../db/expiry';
import { sameValue } from '../db/merge';
import type { Db } from '../db/schema';
import type { Tx } from '../db/transaction';
import { everyField } from './store';
import { latestTypes } from './types';

// A record shows the names of its people and departments, also once those have been renamed or deleted.

const nameables = {
  users: { columns: ['createBy', 'assigneeId'], formerTable: 'formerUsers' },
  departments: { columns: ['deptId'], formerTable: 'formerDepartments' },
} as const;

type Nameable = keyof typeof nameables;

/** A subquery: the ids of the records that name a person or a department, in a column or in a field. */
function idsNaming(db: Db, types: readonly RecordType[], resource: Nameable, id: string) {
  const fields = types.flatMap(everyField).filter((field) => sameValue(targetOf(field), { resource }));
  const inFields = db
    .selectFrom('recordKeys')
    .select('recordId as id')
    .where('type', 'in', ['', ...types.map(({ key }) => key)])
    .where('field', 'in', ['', ...new Set(fields.map((field) => field.id))])
    .where('value', '=', id);
  return nameables[resource].columns.reduce(
    (ids, column) => ids.unionAll(db.selectFrom('records').select('id').where(column, '=', id)),
    inFields,
  );
}

/** Most devices have the name in a picker's list, so it is not worth their downloading all of a department's work. */
const mostRenamed = 2000;

/** After a person or a department is renamed: has devices fetch again the latest records that carry the name. */
export async function stampRecordsNaming({ db, stamp }: Tx, resource: Nameable, id: string) {
  const records = await db
    .selectFrom('records')
    .select(['id', 'type'])
    .where('id', 'in', idsNaming(db, await latestTypes(db), resource, id))
    .orderBy('updateTime', 'desc')
    .limit(mostRenamed)
    .execute();
  for (const record of records) stamp(resourceOfType(record.type), [record.id]);
}

/** Those of these people who stand in a timeline. No index has them, so it is asked once for all. */
async function inTimelines(db: Db, ids: readonly string[]) {
  const events = await db
    .selectFrom('recordEvents')
    .select('userId')
    .distinct()
    .where('userId', 'in', ids)
    .execute();
  return events.map(({ userId }) => userId);
}

/** Forgets those that were deleted `until` then. One that a record still names starts its time again. */
export const forgetDeleted =
  (resource: Nameable, until: Until): Sweep =>
  async ({ db, now }) => {
    const table = nameables[resource].formerTable;
    const isExpired = oldestExpired({ table, key: ['id'], time: 'deleteTime', until }, now);
    const ids = (await db.selectFrom(table).select('id').where(isExpired).execute()).map(({ id }) => id);
    if (ids.length === 0) return false;

    const types = await latestTypes(db);
    const authors = resource === 'users' ? await inTimelines(db, ids) : [];
    for (const id of ids) {
      const isNamed =
        authors.includes(id) || (await idsNaming(db, types, resource, id).limit(1).executeTakeFirst());
      if (isNamed) await db.updateTable(table).set({ deleteTime: now }).where('id', '=', id).execute();
      else await db.deleteFrom(table).where('id', '=', id).execute();
    }
    return ids.length >= rowsAtOnce;
  };
