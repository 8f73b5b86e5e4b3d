import { QueryCache, QueryClient, type QueryKey, queryOptions } from '@tanstack/react-query';
import { ApiError } from '@/api/errors';
import { storedReads } from '@/offline/device';
import type { Read } from '@/offline/stored-reads';
import { showError } from './error-text';

export const queryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, query) {
      // No answer at all is the header's to show, and a read that nobody is looking at can fail quietly.
      if (error instanceof ApiError && query.isActive()) showError(error);
    },
  }),
  // The browser's idea of being online is not ours: session/connection.ts decides when to try again.
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnReconnect: false, refetchOnWindowFocus: false },
  },
});

/** A query whose last answer stays on the device. Its key starts with the resource whose changes outdate it. */
export const storedQuery = <T>(queryKey: QueryKey, fetch: (signal: AbortSignal) => Promise<T>) =>
  queryOptions({
    queryKey,
    gcTime: Infinity,
    async queryFn({ signal }): Promise<Read<T>> {
      const ticket = await storedReads.ticket();
      const read = { data: await fetch(signal), seen: ticket.seen, at: Date.now() };
      await storedReads.keep(ticket, { ...read, key: queryKey });
      return read;
    },
  });

/** Reads anew, dropping a read under way, which may have begun before what made this one necessary. */
export async function refetch<T>(options: ReturnType<typeof storedQuery<T>>) {
  await queryClient.cancelQueries({ queryKey: options.queryKey, exact: true });
  await queryClient.prefetchQuery({ ...options, staleTime: 0 });
}
