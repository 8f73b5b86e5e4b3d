import { useQuery } from '@tanstack/react-query';
import { ApiError, isTransient } from '@/api/errors';
import { serverHas } from '@/api/features';
import { useIsOffline } from '@/offline/react';
import type { Read } from '@/offline/stored-reads';
import { storedQuery } from '@/sync/queries';

/** The dashboard goes by the clock and not by pushes, so that a write costs an open one no request. */
const refreshMs = 30_000;

export interface Answer<T> {
  /** Its `data` is null where another vendor's server does not have the call. */
  read: Read<T | null> | undefined;
  /** Why `read` is missing or old. */
  trouble: 'absent' | 'failed' | undefined;
  retry: () => void;
}

/** A stored read that renews itself while it is in view, unless `isCurrent` says that it need not. */
export function useAnswer<T>(
  key: readonly string[],
  fetch: (signal: AbortSignal) => Promise<T>,
  isCurrent?: (read: Read<T | null>) => boolean,
): Answer<T> {
  const offline = useIsOffline();
  const { data, isError, refetch } = useQuery({
    ...storedQuery(['dashboard', ...key], (signal) =>
      fetch(signal).catch((error: unknown) => {
        if (!(error instanceof ApiError)) throw error;
        if (!serverHas('visit-figures') && !isTransient(error)) return null;
        // The card says so itself. An ApiError would also raise a toast, at every round.
        throw new Error(error.message, { cause: error });
      }),
    ),
    refetchInterval: ({ state: { data: read } }) =>
      offline || (read && (read.data === null || isCurrent?.(read))) ? false : refreshMs,
  });
  return {
    read: data,
    trouble: offline ? 'absent' : isError ? 'failed' : undefined,
    retry: () => void refetch(),
  };
}
