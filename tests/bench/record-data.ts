import { sql } from 'kysely';
import { transact } from '../../server/db/transaction';
import { saveType } from '../../server/modules/record-types/save';
import { withStorage } from '../../server/storage';
import { faultReports } from '../support/record-types';
import { organisation } from './data';

const options = ['low', 'normal', 'high', 'urgent'].map((value) => ({ value, label: { en: value } }));

const definition = {
  ...faultReports,
  fields: [
    ...faultReports.fields,
    { id: 'priority', kind: 'choice', label: { en: 'Priority' }, options, filtered: true },
    { id: 'due', kind: 'date', label: { en: 'Due' } },
  ],
};

/** A year of reports by 1,000 people, as the server would have stored them. The last 50, and one in ten of the rest, are still open. */
async function addReports({ db, now }, count: number) {
  const run = (statement) => statement.execute(db);
  await run(sql`with recursive n (i) as (select 1 union all select i + 1 from n where i < ${count})
    insert into records (id, type, number, create_time, update_time, create_by, dept_id, assignee_id, state, texts, content)
    select printf('00000000-0000-7000-8000-%012d', i), 'faults', i, at, at, author.id, author.dept_id, assignee.id,
      case iif(i > ${count - 50}, 0, i % 20) when 0 then 'open' when 1 then 'done' else 'approved' end, '',
      json_object(
        'title', printf('%s at pole %d', case i % 3 when 0 then 'leak' when 1 then 'loose wire' else 'rust' end, i * 7919 % 100000),
        'notes', printf('seen on round %d, and made safe for now', i % 977),
        'priority', case i % 7 when 0 then 'urgent' when 1 then 'high' when 2 then 'low' else 'normal' end,
        'due', date(at / 1000 + 86400 * (i % 30), 'unixepoch'))
    from (select i, cast(${now} - (${count} - i) * ${(365 * 86_400_000) / count} as integer) as at from n)
    join users author on author.rowid = 2 + i % 1000 join users assignee on assignee.rowid = 2 + i * 7 % 1000`);
  // The texts are their own folds.
  await run(sql`update records set texts = (content ->> 'title') || char(10) || (content ->> 'notes')`);
  await run(sql`insert into record_keys (record_id, type, field, value, fold)
    select records.id, 'faults', field.key, field.value, iif(field.key in ('title', 'notes'), field.value, null)
    from records, json_each(content) field`);
  await run(sql`insert into changes (resource, id, revision)
    select 'records:faults', id, (select max(revision) from revisions) from records`);
  await db.updateTable('recordTypes').set({ lastNumber: count, records: count }).execute();
}

/** A `prepare` for the built server: an organisation with that many fault reports. */
export const reports = (count: number) => async (file: string) => {
  await organisation(1000)(file);
  await withStorage(file, async (storage) => {
    await transact(storage, (tx) => saveType(tx, definition, undefined));
    await transact(storage, (tx) => addReports(tx, count));
  });
};
