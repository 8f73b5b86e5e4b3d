import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { stateOf } from '#contract/records/workflow';
import { call, reachability } from '@/api/client';
import { device } from '@/offline/device';
import { coalesce } from '@/offline/job';
import { isSamePosition } from '@/offline/lists/head';
import type { Marked } from '@/offline/overlay';
import { useSession } from '@/session/session';
import { isRefusal, queryClient, storedQuery } from '@/sync/queries';

/** Of each type, so many of the user's open records have their timeline fetched before it is asked for. */
const mostFetchedAhead = 20;
/** Finding them reads the whole list, so its changes are waited out, and the longer the more rows it has. */
const waitMsFor = (rows: number) => Math.max(3000, rows);

/** For a read of one record: one that is gone, or not the user's to see, is an answer and no failure. */
export function nullIfRefused(error: unknown) {
  if (isRefusal(error)) return null;
  throw error;
}

/** The latest part of a record's timeline, which stays on the device. `asOf` is the `updateTime` that it is known to cover. */
export const timelineQuery = (type: RecordType, { id, updateTime }: RecordRow) =>
  storedQuery([type.resource, 'record', id], async (signal) => ({
    asOf: updateTime,
    timeline: await call(type.api.timeline, { params: { id }, query: {} }, { signal }).catch(nullIfRefused),
  }));

/** Keeps the timelines of the open records that the user made or is assigned, until `signal` ends it. */
export function keepTimelines(type: RecordType, signal: AbortSignal) {
  const { resource, workflow } = type;
  if (!workflow) return;
  const { userId } = useSession.getState().me;

  const fetchMissing = coalesce(async () => {
    const found = await device.getState().lists?.find<RecordRow>(resource, {
      signal,
      test: (row) => [row.assigneeId, row.createBy].includes(userId) && !stateOf(workflow, row.state)?.closed,
    });
    const stored = (found ?? []).flatMap((row: Marked<RecordRow>) =>
      'saved' in row ? (row.saved ?? []) : row,
    );
    const latest = stored.toSorted((a, b) => b.updateTime.localeCompare(a.updateTime));
    for (const row of latest.slice(0, mostFetchedAhead)) {
      if (signal.aborted || reachability.isOffline()) return;
      const query = timelineQuery(type, row);
      if (queryClient.getQueryData(query.queryKey)?.data.asOf !== row.updateTime)
        await queryClient.prefetchQuery(query);
    }
  });

  let timer: ReturnType<typeof setTimeout> | undefined;
  function schedule() {
    const head = device.getState().heads[resource];
    if (head?.state !== 'complete' || reachability.isOffline()) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      // Without it, a record's page only lacks its timeline until the server answers.
      fetchMissing().catch(() => undefined);
    }, waitMsFor(head.total));
  }
  schedule();
  const stops = [
    device.subscribe(
      (now, before) => isSamePosition(now.heads[resource], before.heads[resource]) || schedule(),
    ),
    reachability.store.subscribe((now, before) => before.offlineSince && !now.offlineSince && schedule()),
  ];
  signal.addEventListener('abort', () => {
    clearTimeout(timer);
    for (const stop of stops) stop();
  });
}
