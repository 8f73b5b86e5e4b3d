import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import type { Field } from '#contract/fields/kinds';
import { emptyOf, filterOf, isEmpty, type Values } from '#contract/fields/values';
import { fold } from '#contract/fold';
import type { RecordType } from '#contract/records/record-type';
import { searchTerms } from '#contract/text/search';
import { always } from '../db/paging';
import type { Db } from '../db/schema';
import { likePattern, mentions } from '../db/text';
import { startOfDay } from '../db/times';
import { departmentAndBelow } from '../modules/access/scope';
import { filterBy } from '../records/query';
import type { ListQuery } from '../records/table';
import { keyOf, keysOfField, ownKey } from './keys';
import { standingOf } from './types';

// A type's search and filters as SQL. A device works out the same from the same description.

type Condition = Expression<SqlBool>;

const record = expressionBuilder();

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

/** A subquery: the ids of the records whose value for a field a query asks for. */
function idsAskedFor(db: Db, type: RecordType, field: Field, query: Values) {
  const wanted = query[field.id];
  const keys = keysOfField(db, type, field).select('recordId');
  switch (filterOf(field)) {
    case 'days':
      return keys.where(withinDays(field, wanted as string[], query.tz as string | undefined));
    case 'below':
      return keys.where('value', 'in', departmentAndBelow(wanted as string));
    default:
      return keys.where(
        'value',
        'in',
        [wanted].flat().map((one) => keyOf(field, one) ?? ''),
      );
  }
}

const isOwn = ({ fields }: RecordType, field: Field) => fields.includes(field);

const lacks = (type: RecordType, field: Field) =>
  sql<SqlBool>`${isOwn(type, field) ? ownKey(field) : sql.ref(`records.${field.id}`)} is null`;

type Narrowing = Values & Pick<ListQuery, 'keywords'>;

/** What a query's keywords and filters ask of a record: to be in each of `idSets`, and to meet the `others`. */
function demandsOf(db: Db, type: RecordType, query: Narrowing) {
  const asked = type.fields.filter((field) => filterOf(field) && ![query[field.id]].flat().every(isEmpty));
  // A boolean that is false has no key, like any empty value.
  const denied = asked.filter((field) => query[field.id] === emptyOf(field));
  const empty = type.emptiable?.filter(({ id }) => id === query.without) ?? [];
  return {
    idSets: asked
      .filter((field) => !denied.includes(field))
      .map((field) => idsAskedFor(db, type, field, query)),
    others: [
      searchFor(db, type, query.keywords),
      ...type.filtered.filter((field) => !isOwn(type, field)).map((field) => filterBy(field, query)),
      ...[...denied, ...empty].map((field) => lacks(type, field)),
    ].filter((condition) => condition !== always),
  };
}

/** A query's keywords and filters as conditions on records. None, if it keeps them all. */
export function conditionsOf(db: Db, type: RecordType, query: Narrowing): Condition[] {
  const { idSets, others } = demandsOf(db, type, query);
  return [...others, ...idSets.map((ids) => sql<SqlBool>`records.id in ${ids}`)];
}

/** How many of all the type's records a query keeps, if that can be told without visiting them. */
export async function quickCount(db: Db, type: RecordType, query: Narrowing) {
  const {
    idSets: [first, ...rest],
    others,
  } = demandsOf(db, type, query);
  if (others.length > 0) return undefined;
  if (!first) return (await standingOf(db, type)).records;
  const inAll = rest.reduce((ids, more) => ids.where('recordId', 'in', more), first);
  const counting = inAll.clearSelect().select(sql<number>`count(distinct record_id)`.as('total'));
  return (await counting.executeTakeFirstOrThrow()).total;
}
