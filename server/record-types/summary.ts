import { sql } from 'kysely';
import { type Field, kindOf } from '#contract/fields/kinds';
import { isMultiple, type Values } from '#contract/fields/values';
import { fieldOf } from '#contract/records/list';
import type { RecordType } from '#contract/records/record-type';
import { quarterMs, summarise, type Summary, type Tally } from '#contract/records/summary';
import { countOf, whereAll } from '../db/paging';
import type { Reader } from '../http/route';
import { readableBy } from '../records/scope';
import { numberOfKey } from './keys';
import { peopleNames } from './names';
import { conditionsOf } from './query';
import { recordsOf } from './store';

type Records = ReturnType<typeof recordsOf>;

const count = sql<number>`count(*)`.as('count');
const sum = (rows: readonly { count: number }[]) => rows.reduce((all, row) => all + row.count, 0);

/** For what every record has, which is a column of its own. */
async function tallyColumn(records: Records, field: Field): Promise<Tally> {
  const column = sql.ref(`records.${field.id}`);
  const value = field.kind === 'dateTime' ? sql`${column} / ${sql.lit(quarterMs)}` : column;
  const rows = await records
    .clearSelect()
    .select([value.$castTo<string | number | null>().as('value'), count])
    .groupBy(value)
    .execute();
  const filled = rows.filter((row) => row.value !== null);
  return {
    total: sum(rows),
    without: sum(rows) - sum(filled),
    counts: new Map(filled.map((row) => [String(row.value), row.count])),
  };
}

/** The value under which a key is counted. That of a number or a time is not its text. */
function countedAs(field: Field, key: string) {
  if (field.kind === 'dateTime') return String(Math.floor(numberOfKey(key) / quarterMs));
  return kindOf(field).storedAs(field) === 'integer' ? String(numberOfKey(key)) : key;
}

/** For a field of the type. An empty value has no key, and nor has a boolean that is false. */
async function tallyKeys(records: Records, field: Field): Promise<Tally> {
  const keyed = records
    .clearSelect()
    .innerJoin('recordKeys as counted', 'counted.recordId', 'records.id')
    .where('counted.field', '=', field.id);
  const rows = await keyed.select(['counted.value', count]).groupBy('counted.value').execute();
  const total = await countOf(records);
  if (field.kind === 'boolean')
    return {
      total,
      without: 0,
      counts: new Map([
        ['true', sum(rows)],
        ['false', total - sum(rows)],
      ]),
    };

  const distinct = sql<number>`count(distinct records.id)`.as('count');
  const filled = sum(isMultiple(field) ? await keyed.select(distinct).execute() : rows);
  const counts = new Map<string, number>();
  for (const row of rows) {
    const value = countedAs(field, row.value);
    counts.set(value, (counts.get(value) ?? 0) + row.count);
  }
  return { total, without: total - filled, counts };
}

/** Counts the records that the caller's list would have for this query. */
export async function recordSummary(
  call: Reader,
  type: RecordType,
  query: Values & { by: string },
): Promise<Summary> {
  const { db, actor } = call;
  const field = fieldOf(type, query.by);
  const records = whereAll(recordsOf(db, type), readableBy(actor, type), ...conditionsOf(db, type, query));
  const tally = await (type.fields.includes(field) ? tallyKeys : tallyColumn)(records, field);
  const summary = summarise(field, tally, query);
  if (field.kind !== 'user') return summary;
  const names = await peopleNames(
    db,
    summary.groups.map(({ value }) => value),
  );
  return { ...summary, names: Object.fromEntries(names) };
}
