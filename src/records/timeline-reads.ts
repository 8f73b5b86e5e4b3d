import type { RecordRow } from '#contract/records/record-api';
import type { RecordType } from '#contract/records/record-type';
import { call, reachability } from '@/api/client';
import { device } from '@/offline/device';
import { coalesce } from '@/offline/job';
import { isSamePosition } from '@/offline/lists/head';
import { useSession } from '@/session/session';
import { isRefusal, queryClient, storedQuery } from '@/sync/queries';
import { readOpenWork } from './open-work';

/** Of each type, so many of the user's open records have their timeline fetched before it is asked for. */
const mostFetchedAhead = 20;
/** Changes often come in bursts, which are waited out. */
const waitMs = 3000;

/** For a read of one record: one that is gone, or not the user's to see, is an answer and no failure. */
export function nullIfRefused(error: unknown) {
  if (isRefusal(error)) return null;
  throw error;
}

/** The latest part of a record's timeline, which stays on the device. `asOf` is the `updateTime` that it is known to cover. */
export const timelineQuery = (type: RecordType, { id, updateTime }: Pick<RecordRow, 'id' | 'updateTime'>) =>
  storedQuery([type.resource, 'record', id], async (signal) => ({
    asOf: updateTime,
    timeline: await call(type.api.timeline, { params: { id }, query: {} }, { signal }).catch(nullIfRefused),
  }));

/** Keeps the timelines of the open records that the user made or is assigned, until `signal` ends it. */
export function keepTimelines(type: RecordType, signal: AbortSignal) {
  const { resource, workflow } = type;
  if (!workflow) return;

  const fetchMissing = coalesce(async () => {
    const { me } = useSession.getState();
    const { saved = [] } = (await readOpenWork(type, me, signal)) ?? {};
    const latest = saved
      .filter((work) => [work.assigneeId, work.createBy].includes(me.userId))
      .toSorted((a, b) => b.updateTime.localeCompare(a.updateTime));
    for (const row of latest.slice(0, mostFetchedAhead)) {
      if (signal.aborted || reachability.isOffline()) return;
      const query = timelineQuery(type, row);
      if (queryClient.getQueryData(query.queryKey)?.data.asOf !== row.updateTime)
        await queryClient.prefetchQuery(query);
    }
  });

  let timer: ReturnType<typeof setTimeout> | undefined;
  function schedule() {
    if (device.getState().heads[resource]?.state !== 'complete' || reachability.isOffline()) return;
    timer ??= setTimeout(() => {
      timer = undefined;
      // Without it, a record's page only lacks its timeline until the server answers.
      fetchMissing().catch(() => undefined);
    }, waitMs);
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
