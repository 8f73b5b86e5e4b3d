import { type Expression, expressionBuilder, sql, type SqlBool } from 'kysely';
import type { Field } from '#contract/fields/kinds';
import { filterOf, isEmpty, type Values } from '#contract/fields/values';
import { type List, mayBeEmpty } from '#contract/records/list';
import { always, type Order } from '../db/paging';
import { byPinyin } from '../db/pinyin';
import { mentions, translatedAs } from '../db/text';
import { withinDays } from '../db/times';
import { departmentAndBelow } from '../modules/access/scope';
import { encode, isText, lineOf, nameKindOf, storageOf } from './columns';

// A list's search, filters and order as SQL. A device works out the same from the same description.

type Condition = Expression<SqlBool>;

const row = expressionBuilder();

/** The rows in which the keywords are found. */
export function searchFor({ searched }: List, keywords: string | undefined): Condition {
  const inTexts = mentions(
    searched.map(({ id }) => `${id}Fold`),
    keywords,
    searched.filter(nameKindOf).map(({ id }) => `${id}Pinyin`),
  );
  if (inTexts === always) return always;
  const inTranslations = searched.flatMap((field) =>
    field.kind === 'text' && field.translations ? translatedAs(field.id, field.translations, keywords) : [],
  );
  return row.or([inTexts, ...inTranslations]);
}

function daysCondition(field: Field, days: string[], zone: string | undefined): Condition {
  if (storageOf(field) === 'instant') return withinDays(field.id, days, zone);
  const [first, last] = days;
  const column = sql.ref(field.id);
  return row.and([
    ...(first ? [sql<SqlBool>`${column} >= ${first}`] : []),
    ...(last ? [sql<SqlBool>`${column} <= ${last}`] : []),
  ]);
}

/** The rows that a query's filter by this field keeps. */
export function filterBy(field: Field, query: Values): Condition {
  const wanted = query[field.id];
  if (wanted === undefined || (Array.isArray(wanted) && isEmpty(wanted))) return always;
  const column = sql.ref(field.id);
  switch (filterOf(field)) {
    case 'days':
      return daysCondition(field, wanted as string[], query.tz as string | undefined);
    case 'below':
      return sql`${column} in ${departmentAndBelow(wanted as string)}`;
    case 'any':
      // Not `like`, which ignores letter case on SQLite alone.
      return row.or(
        (wanted as unknown[]).map((one) => sql<SqlBool>`replace(${column}, ${lineOf(one)}, '') <> ${column}`),
      );
    default:
      return sql`${column} = ${encode(field, wanted)}`;
  }
}

/** What to sort a field by if it can be empty; nothing if its own column will do and holds no null. */
function emptyLastOf(field: Field, list: List) {
  if (isText(field)) return nameKindOf(field) ? byPinyin(field.id) : `${field.id}Fold`;
  if (storageOf(field) === 'text') return sql`nullif(${sql.ref(field.id)}, '')`;
  return mayBeEmpty(list, field) ? field.id : undefined;
}

export const orderOf = (list: List): Order<string> => ({
  unsorted: [list.order.field, list.order.direction],
  emptyLast: Object.fromEntries(list.sortable.map((field) => [field.id, emptyLastOf(field, list)])),
  thenBy: list.thenBy ?? {},
});
