import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import type { Field } from '#contract/fields/kinds';
import { emptyOf, filterOf, isEmpty, type Values } from '#contract/fields/values';
import { fold } from '#contract/fold';
import type { Page } from '#contract/lists';
import type { RecordType } from '#contract/records/record-type';
import { searchTerms } from '#contract/text/search';
import { always, countOf, inOrder } from '../db/paging';
import type { Db } from '../db/schema';
import { likePattern, mentions } from '../db/text';
import { startOfDay } from '../db/times';
import { departmentAndBelow } from '../modules/access/scope';
import { filterBy } from '../records/query';
import type { ListQuery } from '../records/table';
import { keyOf, keysOfField } from './keys';
import type { recordsOf, StoredRecord } from './store';

// A type's search, filters and order as SQL. A device works out the same from the same description.

type Records = ReturnType<typeof recordsOf>;
type Condition = Expression<SqlBool>;
type Sort = Pick<ListQuery, 'field' | 'direction'>;

const record = expressionBuilder();
const isAmong = (ids: Expression<unknown>) => sql<SqlBool>`records.id in ${ids}`;

function searchFor(db: Db, type: RecordType, keywords = ''): Condition {
  const { texts } = searchTerms(keywords);
  if (texts.length === 0) return always;
  const prefix = fold(type.numberOf({ number: 0 })).slice(0, -1);
  const number = sql`cast(${prefix} as text) || cast(records.number as text)`;
  const mayBeNumber = texts.filter(
    (text) => prefix.includes(text) || prefix.endsWith(text.replace(/\d+$/, '')),
  );
  // A record's `texts` also hold those of the fields that are not searched.
  const inSearched = db
    .selectFrom('recordKeys')
    .select('field')
    .where(sql<SqlBool>`record_id = records.id`)
    .where(
      'field',
      'in',
      type.searched.map(({ id }) => id),
    )
    .where(mentions(['fold'], keywords, ['pinyin']));
  const inTexts = record.and([mentions(['texts'], keywords, ['texts']), record.exists(inSearched)]);
  return record.or([
    ...(type.searched.length > 0 ? [inTexts] : []),
    ...mayBeNumber.map((text) => sql<SqlBool>`${number} like ${likePattern(text)} escape '!'`),
  ]);
}

function withinDays(field: Field, [first, last]: string[], zone = 'UTC') {
  const edge = (day: string, isLast: boolean) =>
    keyOf(
      field,
      field.kind === 'date'
        ? day
        : new Date(startOfDay(day, Number(isLast), zone) - Number(isLast)).toISOString(),
    );
  return record.and([
    ...(first ? [sql<SqlBool>`value >= ${edge(first, false)}`] : []),
    ...(last ? [sql<SqlBool>`value <= ${edge(last, true)}`] : []),
  ]);
}

function filterByKeys(db: Db, type: RecordType, field: Field, query: Values): Condition {
  const wanted = query[field.id];
  if ([wanted].flat().every(isEmpty)) return always;
  const keys = keysOfField(db, type, field).select('recordId');
  if (wanted === emptyOf(field))
    return record.not(record.exists(keys.where(sql<SqlBool>`record_id = records.id`)));
  switch (filterOf(field)) {
    case 'days':
      return isAmong(keys.where(withinDays(field, wanted as string[], query.tz as string | undefined)));
    case 'below':
      return isAmong(keys.where('value', 'in', departmentAndBelow(wanted as string)));
    default:
      return isAmong(
        keys.where(
          'value',
          'in',
          [wanted].flat().map((one) => keyOf(field, one) ?? ''),
        ),
      );
  }
}

/** What a query's keywords and filters ask of a record. None, if they keep them all. */
export const conditionsOf = (db: Db, type: RecordType, query: Values & Pick<ListQuery, 'keywords'>) =>
  [
    searchFor(db, type, query.keywords),
    ...type.filtered.map((field) =>
      type.fields.includes(field) ? filterByKeys(db, type, field, query) : filterBy(field, query),
    ),
  ].filter((condition) => condition !== always);

const sortOf = ({ order }: RecordType, query: Sort): Sort => (query.field ? query : order);

/** A subquery: a record's key for a field. */
const ownKey = (field: Field) =>
  sql`(select value from record_keys where record_id = records.id and field = ${field.id})`;

/** Sorts by the field that the query names, or else as the type has it. */
export function sorted(type: RecordType, records: Records, query: Sort) {
  const sort = sortOf(type, query);
  const field = type.fields.find(({ id }) => id === sort.field);
  const key = field && (isEmpty(emptyOf(field)) ? ownKey(field) : sql`coalesce(${ownKey(field)}, '')`);
  return inOrder(records, sort, { unsorted: ['id', 'ASC'], emptyLast: key ? { [field.id]: key } : {} });
}

const slice = <Rows extends { limit(limit: Expression<number>): Rows; offset(offset: number): Rows }>(
  rows: Rows,
  offset: number,
  size: number,
  // SQLite plans a query anew each time that its limit is bound.
) => rows.limit(sql.lit(size)).offset(offset);

/** Walks the index of a field's keys, and then the records that have none. It spares sorting them all. */
async function sliceByKeys(type: RecordType, records: Records, field: Field, query: ListQuery) {
  const offset = (query.pageNum - 1) * query.pageSize;
  const way = sortOf(type, query).direction === 'DESC' ? 'desc' : 'asc';
  const filled = records
    .innerJoin('recordKeys as sort', 'sort.recordId', 'records.id')
    .where('sort.type', '=', type.key)
    .where('sort.field', '=', field.id);
  const first = await slice(
    filled.orderBy('sort.value', way).orderBy('sort.recordId', way),
    offset,
    query.pageSize,
  ).execute();
  if (first.length === query.pageSize) return first;

  const passed =
    first.length > 0 || offset === 0
      ? 0
      : offset - (await countOf(records.where(sql<SqlBool>`${ownKey(field)} is not null`)));
  const empty = records.where(sql<SqlBool>`${ownKey(field)} is null`).orderBy('id', way);
  return [...first, ...(await slice(empty, passed, query.pageSize - first.length).execute())];
}

/** The page of `records` that a query asks for. `count` tells how many they are. */
export async function pageOf(
  type: RecordType,
  records: Records,
  query: ListQuery,
  count = () => countOf(records),
): Promise<Page<StoredRecord>> {
  const field = type.fields.find(({ id }) => id === sortOf(type, query).field);
  const list =
    field && isEmpty(emptyOf(field))
      ? await sliceByKeys(type, records, field, query)
      : await slice(
          sorted(type, records, query),
          (query.pageNum - 1) * query.pageSize,
          query.pageSize,
        ).execute();
  // A first page that is not full is the whole list.
  if (query.pageNum === 1 && list.length < query.pageSize) return { list, total: list.length };
  return { list, total: await count() };
}
