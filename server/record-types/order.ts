import { type Expression, sql, type SqlBool } from 'kysely';
import { listedOrderOf } from '#contract/fields/choice';
import type { Field } from '#contract/fields/kinds';
import { emptyOf, isEmpty } from '#contract/fields/values';
import type { RecordType } from '#contract/records/record-type';
import { countOf, inOrder } from '../db/paging';
import type { ListQuery } from '../records/table';
import { keyOf, ownKey } from './keys';
import type { recordsOf, StoredRecord } from './store';

// A type's order as SQL, and a page of it. A device works out the same from the same description.

type Records = ReturnType<typeof recordsOf>;
type Sort = Pick<ListQuery, 'field' | 'direction'>;

/** Each run is a query, so a choice with more options is sorted whole. */
const mostRuns = 20;

const sortOf = ({ order }: RecordType, query: Sort): Sort => (query.field ? query : order);

/** Where a text stands among some. Null if it is not one of them. */
const placeAmong = (text: Expression<unknown>, texts: readonly unknown[]) =>
  sql`case ${text} ${sql.join(
    texts.map((one, at) => sql`when ${one} then ${sql.lit(at)}`),
    sql` `,
  )} end`;

/** What records sort by for a field, unless that is its column. */
function sorterOf(type: RecordType, field: Field) {
  const listed = listedOrderOf(field);
  if (!type.fields.includes(field)) return listed && placeAmong(sql.ref(`records.${field.id}`), listed);
  if (listed)
    return placeAmong(
      ownKey(field),
      listed.map((value) => keyOf(field, value)),
    );
  return isEmpty(emptyOf(field)) ? ownKey(field) : sql`coalesce(${ownKey(field)}, '')`;
}

/** Sorts by the field that the query names, or else as the type has it. */
export function sorted(type: RecordType, records: Records, query: Sort) {
  const sort = sortOf(type, query);
  const field = type.allFields.find(({ id }) => id === sort.field);
  const sorter = field && sorterOf(type, field);
  return inOrder(records, sort, { unsorted: ['id', 'ASC'], emptyLast: sorter ? { [field.id]: sorter } : {} });
}

/** The sorted list in runs, each of which an index has in order. Walking those spares sorting all the records. */
function runsOf(type: RecordType, records: Records, query: Sort): Records[] {
  const sort = sortOf(type, query);
  const field = type.fields.find(({ id }) => id === sort.field);
  const listed = field && listedOrderOf(field);
  if (!field || !isEmpty(emptyOf(field)) || (listed?.length ?? 0) > mostRuns)
    return [sorted(type, records, query)];
  const way = sort.direction === 'DESC' ? 'desc' : 'asc';
  const filled = records
    .innerJoin('recordKeys as sort', 'sort.recordId', 'records.id')
    .where('sort.type', '=', type.key)
    .where('sort.field', '=', field.id)
    .orderBy('sort.value', way)
    .orderBy('sort.recordId', way);
  const byOption = listed?.map((value) => filled.where('sort.value', '=', keyOf(field, value) ?? ''));
  const runs = ((way === 'asc' ? byOption : byOption?.toReversed()) ?? [filled]) as unknown as Records[];
  return [...runs, records.where(sql<SqlBool>`${sorterOf(type, field)} is null`).orderBy('id', way)];
}

/** The page of `records` that a query asks for. */
export async function pageOf(type: RecordType, records: Records, query: ListQuery) {
  const page: StoredRecord[] = [];
  let offset = (query.pageNum - 1) * query.pageSize;
  for (const run of runsOf(type, records, query)) {
    // SQLite plans a query anew each time that its limit is bound.
    const rows = await run
      .limit(sql.lit(query.pageSize - page.length))
      .offset(offset)
      .execute();
    page.push(...rows);
    if (page.length === query.pageSize) break;
    offset = rows.length > 0 || offset === 0 ? 0 : offset - (await countOf(run.clearOrderBy()));
  }
  return page;
}
