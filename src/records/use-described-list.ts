import { useMemo } from 'react';
import type { Endpoint } from '#contract/endpoint';
import type { Values } from '#contract/fields/values';
import type { Page } from '#contract/lists';
import type { List } from '#contract/records/list';
import type { Linked } from '#contract/tree';
import { call } from '@/api/client';
import { usePagedList } from '@/manage/use-list';
import type { Filters } from '@/manage/view';
import type { Identified } from '@/offline/overlay';
import type { ListQuery } from '@/offline/select';
import { queryOf } from './address';
import { useListing } from './use-listing';

/**
 * The page of a described list that its address asks for, from the device or else from `endpoint`. `departments` is
 * needed only for a filter by department.
 */
export function useDescribedList<Row extends Values & Identified>(
  list: List,
  endpoint: Endpoint,
  { values }: Pick<Filters, 'values'>,
  departments?: readonly Linked[],
  isPartlyKept = false,
) {
  const query = useMemo(() => queryOf(list, values) as ListQuery<Row>, [list, values]);
  return usePagedList<Row, ListQuery<Row>>({
    resource: list.resource,
    query,
    isPartlyKept,
    listing: useListing(list, departments),
    fetch: (signal) => call<Endpoint>(endpoint, { query } as never, { signal }) as Promise<Page<Row>>,
  });
}
