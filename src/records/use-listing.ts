import { useMemo } from 'react';
import type { List } from '#contract/records/list';
import type { Linked } from '#contract/tree';
import type { Listing } from '@/offline/select';
import { filtersByDepartment, filtersOf, listingOf } from './listing';

/** A list's listing, whose filter follows the departments. Its search and order stay the same, so no row is sorted anew. */
export function useListing<Row extends object, Query extends object>(
  list: List,
  departments?: readonly Linked[],
) {
  const listing = useMemo(() => listingOf<Row, Query>(list), [list]);
  return useMemo(
    (): Listing<Row, Query> => ({
      ...listing,
      filter: filtersOf(list, departments),
      isUnready: (query) => departments?.length === 0 && filtersByDepartment(list, query),
    }),
    [list, listing, departments],
  );
}
