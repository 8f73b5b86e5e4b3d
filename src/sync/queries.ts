import { hashKey, QueryCache, QueryClient, type QueryKey, queryOptions } from '@tanstack/react-query';
import { showError } from '@/actions/error-text';
import { ApiError, isTransient } from '@/api/errors';
import { backlog } from '@/offline/backlog';
import { storedReads } from '@/offline/device';
import type { Read } from '@/offline/stored-reads';

/** Stale at once. With 0, an answer would count as fresh for as long as the clock has since been set back. */
const alwaysStale = -Infinity;

/** Whether the server has said that this is gone, or not for this user. Asking again would change nothing. */
export const isRefusal = (error: unknown) => error instanceof ApiError && !isTransient(error);

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, query) {
      // No answer at all is the header's to show, and a read that nobody is looking at can fail quietly.
      if (error instanceof ApiError && query.isActive()) showError(error);
    },
  }),
  // The browser's idea of being online is not ours: when-to-refresh.ts decides when to try again.
  defaultOptions: {
    queries: {
      staleTime: alwaysStale,
      networkMode: 'always',
      retry: false,
      refetchOnReconnect: false,
      refetchOnWindowFocus: false,
    },
  },
});

/** A query whose last answer stays on the device. Its key starts with the resource whose changes outdate it. */
export const storedQuery = <T>(queryKey: QueryKey, fetch: (signal: AbortSignal) => Promise<T>) =>
  queryOptions({
    queryKey,
    gcTime: Infinity,
    async queryFn({ signal }): Promise<Read<T>> {
      const token = await storedReads.token();
      const data = await fetch(signal).catch(async (error: unknown) => {
        if (isRefusal(error)) await storedReads.forget([queryKey]);
        throw error;
      });
      // It may have been called off because it holds something that is gone.
      signal.throwIfAborted();
      const read = { data, seen: token.seen, at: Date.now() };
      await storedReads.keep(token, { ...read, key: queryKey });
      return read;
    },
  });

const keptCurrent = new Set<string>();

/** Whether this read is renewed, through `refetch`, even while no page shows it. */
export const isKeptCurrent = (key: QueryKey) => keptCurrent.has(hashKey(key));

/**
 * Reads anew something that is promised for offline use, dropping a read under way, which may have begun before
 * what made this one necessary. Never rejects: the backlog tries again.
 */
export function refetch<T>(options: ReturnType<typeof storedQuery<T>>) {
  const { queryKey } = options;
  keptCurrent.add(hashKey(queryKey));
  const held = queryClient.getQueryData(queryKey) ? 'outdated' : 'missing';
  return backlog.fetch(`read ${hashKey(queryKey)}`, held, async () => {
    await queryClient.cancelQueries({ queryKey, exact: true });
    const answers = () => queryClient.getQueryState(queryKey)?.dataUpdateCount;
    const before = answers();
    try {
      await queryClient.fetchQuery({ ...options, staleTime: alwaysStale });
      // A page that closes calls off the reads that it shows, and they resolve with the old answer.
      if (answers() === before) throw new Error('The read was called off');
    } catch (error) {
      if (!isRefusal(error)) throw error;
    }
  });
}
