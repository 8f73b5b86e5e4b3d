import { useMemo } from 'react';
import type { Page } from '#contract/lists';
import type { Identified, Marked } from './overlay';
import { useSnapshot } from './react';
import { type Listing, type ListQuery, selectPage } from './select';

// How a component asks the device about a list. Every answer has the user's unsent changes laid over it, and
// follows later changes. It is absent while the device lacks the whole list, and while `opening` says that the
// device may have it but has not read it yet. So ask the server only if there is no answer and `opening` is false.

/**
 * Every row, in no order. Only for a list that is small by its nature, such as a tree: each change copies the array.
 * @example const { rows } = useAllRows<Department>('departments');
 */
export function useAllRows<Row extends Identified>(resource: string) {
  return useSnapshot<Row>(resource);
}

/**
 * One page of the matches of a query, in its order, and how many there are. Without a query the list is not read.
 * While a new query is being answered, the last page stays. Keep `listing` the same object between renders.
 * @example const { page } = useListPage('people', { pageNum: 1, pageSize: 50, keywords }, peopleListing);
 */
export function useListPage<Row extends Identified, Query extends ListQuery<Row>>(
  resource: string,
  query: Query | undefined,
  listing: Listing<Row, Query>,
): { page: Page<Marked<Row>> | undefined; opening: boolean } {
  const { rows, opening } = useSnapshot<Row>(resource);
  return { page: rows && query && selectPage(rows, query, listing), opening };
}

/**
 * Those of these records that the list has, by id. It does not make the tab hold the list.
 * @example const name = useRowsById<Person>('people', ids).rows?.get(id)?.nickname;
 */
export function useRowsById<Row extends Identified>(resource: string, ids: readonly string[]) {
  const { rows: all, opening } = useSnapshot<Row>(resource);
  const key = JSON.stringify(ids);
  const rows = useMemo((): ReadonlyMap<string, Marked<Row>> | undefined => {
    const wanted = new Set(JSON.parse(key) as string[]);
    return all && new Map(all.filter(({ id }) => wanted.has(id)).map((row) => [row.id, row]));
  }, [all, key]);
  return { rows, opening };
}

/**
 * How many rows the list has, and how many of them have each value of a field.
 * @example const inSales = useCounts<User, 'deptId'>('users', 'deptId').counts?.byValue.get(sales.id);
 */
export function useCounts<Row extends Identified, Field extends keyof Row & string>(
  resource: string,
  field: Field,
) {
  const { rows, opening } = useSnapshot<Row>(resource);
  const counts = useMemo(() => {
    if (!rows) return undefined;
    const byValue = new Map<Row[Field], number>();
    for (const row of rows) byValue.set(row[field], (byValue.get(row[field]) ?? 0) + 1);
    return { total: rows.length, byValue: byValue };
  }, [rows, field]);
  return { counts, opening };
}
