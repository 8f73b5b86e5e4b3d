import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Field } from '#contract/fields/kinds';
import { itemsOf, type Values } from '#contract/fields/values';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import type { Summary } from '#contract/records/summary';
import { call } from '@/api/client';
import type { SearchValues } from '@/manage/view';
import { useListPage } from '@/offline/list-hooks';
import { useIsOffline } from '@/offline/react';
import type { ListQuery } from '@/offline/select';
import { queryOf } from '@/records/address';
import { isPartlyKept } from '@/records/type-collection';
import { useListing } from '@/records/use-listing';
import { useNamedDepartments } from '@/sync/options/named-departments';
import { storedQuery } from '@/sync/queries';
import { summaryOfRows } from './summary-of-rows';

/** The names that the server sent with these rows, of the people in a field. */
function namesIn(field: Field, rows: readonly RecordRow[]) {
  const names: Record<string, string> = {};
  for (const row of field.kind === 'user' ? rows : [])
    for (const id of itemsOf(row[field.id]).map(String)) if (row.names?.[id]) names[id] = row.names[id];
  return names;
}

/**
 * The summary of the list at this address. It comes from where the list's rows do: from the device, with the user's
 * unsent changes, unless that holds only some of them and the server answers.
 */
export function useSummary(type: RecordType, field: Field, address: SearchValues) {
  const query = useMemo((): Values => {
    const tz = new Intl.DateTimeFormat().resolvedOptions().timeZone;
    return { ...(queryOf(type, address) as Values), tz, pageNum: 1, pageSize: Number.MAX_SAFE_INTEGER };
  }, [type, address]);
  const prefersServer = !useIsOffline() && isPartlyKept(type);

  const listing = useListing<RecordRow, ListQuery<RecordRow>>(type, useNamedDepartments().rows);
  const { page, opening } = useListPage(type.resource, prefersServer ? undefined : (query as never), listing);
  const rows = page?.list;
  const own = useMemo(
    (): Summary | undefined => rows && { ...summaryOfRows(field, rows, query), names: namesIn(field, rows) },
    [field, rows, query],
  );

  const { pageNum: _page, pageSize: _size, field: _sort, direction: _direction, ...filters } = query;
  const asked = { ...filters, by: field.id };
  const enabled = !own && !opening;
  const remote = useQuery({
    ...storedQuery([type.resource, 'summary', asked], (signal) =>
      call(type.api.summary, { query: asked }, { signal }),
    ),
    enabled,
  });
  return {
    summary: own ?? (enabled ? remote.data?.data : undefined),
    error: enabled && remote.error,
    retry: remote.refetch,
  };
}
