import { reachability } from '@/api/client';
import { backlog, type BacklogState } from '@/offline/backlog';
import { persistentJob } from '@/offline/job';

const firstPauseMs = 1000;

const isStorageFailing = ({ trouble }: BacklogState) => trouble === 'storage' || trouble === 'storageFull';

/** Keeps trying what could not be fetched or stored, until `signal` ends it. Returns the way to try at once. */
export function retryBacklog({ onStorageBack }: { onStorageBack: () => void }, signal: AbortSignal) {
  const retry = persistentJob(async () => {
    await backlog.retry({ isOffline: reachability.isOffline() });
    return backlog.state.getState().needsRetry ? { notBeforeMs: firstPauseMs } : 'done';
  }, signal);

  const unsubscribe = backlog.state.subscribe((now, before) => {
    if (now.needsRetry && !before.needsRetry) setTimeout(() => void retry(), firstPauseMs);
    if (isStorageFailing(before) && !isStorageFailing(now)) onStorageBack();
  });
  signal.addEventListener('abort', unsubscribe);
  return retry;
}
