import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { call } from '@/api/client';
import { useRowsById } from '@/offline/list-hooks';
import { type Marked, overlay } from '@/offline/overlay';
import { useChangesAfter } from '@/offline/react';
import { nullIfRefused } from '@/records/timeline-reads';
import { isPartlyKept } from '@/records/type-collection';
import { storedQuery } from '@/sync/queries';
import { refreshSnapshot } from '@/sync/refresh/when-to-refresh';

/**
 * One record with its unsent changes: from the device's list, or else from the server. Without a row, `lack` says
 * why. `absent`: the server does not answer, and the device does not have it.
 */
export function useRecord(type: RecordType, id: string) {
  const { resource, api } = type;
  const { rows, opening } = useRowsById<RecordRow>(resource, [id]);
  const kept = rows?.get(id);
  const remote = useQuery({
    ...storedQuery([resource, 'row', id], (signal) =>
      call(api.get, { params: { id } }, { signal }).catch(nullIfRefused),
    ),
    enabled: !kept && !opening,
  });
  const changes = useChangesAfter(remote.data?.seen ?? 0, resource);
  useEffect(() => refreshSnapshot(resource), [resource]);

  // A whole list that lacks the record is newer than an answer which could not be renewed.
  const isOutdated = remote.isError && rows && !isPartlyKept(type);
  const fetched = isOutdated ? undefined : (remote.data?.data as RecordRow | null | undefined);
  const row: Marked<RecordRow> | undefined =
    kept ?? (opening ? undefined : overlay(fetched ? [fetched] : [], changes).find((one) => one.id === id));
  const isAsking = opening || remote.isPending || remote.isFetching;
  const lack = isAsking ? 'loading' : fetched === undefined ? 'absent' : 'gone';
  // While the list is read again, as after a change of rights, the page stays, with any comment being typed.
  const [last, setLast] = useState(kept);
  if (kept && kept !== last) setLast(kept);
  return { row: row ?? (isAsking ? last : undefined), lack, retry: () => void remote.refetch() } as const;
}
