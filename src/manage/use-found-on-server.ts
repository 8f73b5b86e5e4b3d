import { useQueries } from '@tanstack/react-query';
import { useDevice, useIsOffline } from '@/offline/react';
import { useCan } from '@/session/can';
import type { Collection } from './collection';

/** How long typing must pause before the server is asked. */
const pauseMs = 250;

/**
 * For lists of which the device lacks some rows, gives the server's first matches of what was typed. Offline, and for
 * any other list, there are none.
 */
export function useFoundOnServer(collections: readonly Collection[], typed: string, count: number) {
  const heads = useDevice((state) => state.heads);
  const isOffline = useIsOffline();
  const can = useCan();
  const keywords = typed.trim();
  const lacksRows = ({ resource, isPartlyKept }: Collection) =>
    isPartlyKept || heads[resource]?.state === 'too-large';
  const asked = collections.filter(
    (one) => !isOffline && one.findOnServer && can(one.api.form.access) && lacksRows(one),
  );

  const answers = useQueries({
    queries: asked.map((collection) => ({
      queryKey: [collection.resource, 'found', keywords, count],
      gcTime: 0,
      async queryFn({ signal }: { signal: AbortSignal }) {
        await new Promise((resolve) => setTimeout(resolve, pauseMs));
        signal.throwIfAborted();
        // The device's matches stand by themselves, so a failure here is not announced.
        return (await collection.findOnServer?.(keywords, count, signal).catch(() => undefined)) ?? null;
      },
    })),
  });

  return (resource: string) => {
    const answer = answers[asked.findIndex((one) => one.resource === resource)];
    return { page: answer?.data ?? undefined, isSearching: answer?.isPending ?? false };
  };
}

/** The device's rows, then those that only the server found. */
export function withRest<Row extends { id: string }>(own: readonly Row[], rest: readonly Row[] = []) {
  const ids = new Set(own.map(({ id }) => id));
  return [...own, ...rest.filter(({ id }) => !ids.has(id))];
}
