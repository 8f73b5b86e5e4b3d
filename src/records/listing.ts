import type { Field } from '#contract/fields/kinds';
import {
  emptyOf,
  filterOf,
  isEmpty,
  itemsOf,
  searchTextsOf,
  sortKeyOf,
  type Values,
} from '#contract/fields/values';
import type { List } from '#contract/records/list';
import type { RecordType } from '#contract/records/record-type';
import { type Linked, subtree } from '#contract/tree';
import { defaultSortKey, type Listing, withinDays } from '@/offline/select';

// A list's search, filters and order on the device. The server works out the same from the same description.

type Test = (value: unknown) => boolean;

function daysTest(field: Field, days: string[]): Test {
  const [first, last] = days;
  if (!first && !last) return () => true;
  const isWithin =
    field.kind === 'dateTime'
      ? withinDays(days)
      : (day: string) => day >= (first ?? '') && (!last || day <= last);
  return (value) => typeof value === 'string' && isWithin(value);
}

/** The test that a filter by this field puts to a row's value. */
function testOf(field: Field, wanted: unknown, departments: readonly Linked[]): Test {
  switch (filterOf(field)) {
    case 'days':
      return daysTest(field, wanted as string[]);
    case 'below': {
      const within = subtree(departments, wanted as string);
      return (value) => within.has(value as string);
    }
    case 'any':
      return (value) => itemsOf(value).some((one) => itemsOf(wanted).includes(one));
    default:
      return (value) => value === wanted;
  }
}

/** The texts of a record in which keywords are looked for. */
export const searchedTexts = (
  { searched, numberOf }: List & Partial<Pick<RecordType, 'numberOf'>>,
  row: object,
) => [
  ...searched.flatMap((field) => searchTextsOf(field, (row as Values)[field.id])),
  ...(numberOf ? [numberOf(row as Values)] : []),
];

/** The test that a row must pass for the filters of a query. A filter by department takes in those below it. */
export function filtersOf(list: List, departments: readonly Linked[] = []) {
  return (query: object) => {
    const wanted = query as Values;
    const asked = list.filtered.filter(({ id }) => !isEmpty(wanted[id]));
    const tests = asked.map((field) => ({
      id: field.id,
      // A row that was stored before the field was added lacks it.
      empty: emptyOf(field),
      passes: testOf(field, wanted[field.id], departments),
    }));
    if (wanted.without) tests.push({ id: wanted.without as string, empty: null, passes: isEmpty });
    return (row: object) => tests.every(({ id, empty, passes }) => passes((row as Values)[id] ?? empty));
  };
}

export const filtersByDepartment = (list: List, query: object) =>
  list.filtered.some((field) => filterOf(field) === 'below' && !isEmpty((query as Values)[field.id]));

/** How the device searches, filters and sorts a list. For a filter by department, give it its own `filtersOf`. */
export function listingOf<Row extends object, Query extends object>(list: List) {
  const sortable = new Map(list.sortable.map((field) => [field.id, field]));
  const listing: Listing<Values, Query> = {
    defaultOrder: { ...list.order, thenBy: list.thenBy?.[list.order.field] },
    thenBy: list.thenBy ?? {},
    searched: (row) => searchedTexts(list, row),
    sortKey(row, id) {
      const field = sortable.get(id);
      return field ? sortKeyOf(field, row) : defaultSortKey(row, id);
    },
    filter: filtersOf(list),
  };
  return listing as unknown as Listing<Row, Query>;
}
