import { useMemo } from 'react';
import { useStore } from 'zustand';
import { reachability } from '@/api/client';
import { device, type DeviceState } from './device';
import { installation } from './installation';
import type { Entry } from './outbox/entry';
import { changesTo, type LocalChanges, unseenOf } from './overlay';
import { keptIfSame } from './replica';

export const useDevice = <T>(select: (state: DeviceState) => T) => useStore(device, select);

export const useOfflineSince = () => useStore(reachability.store, (state) => state.offlineSince);
export const useIsOffline = () => useOfflineSince() !== null;

export const useInstallation = () => useStore(installation);

const lastPicked = new Map<string, LocalChanges & { changes: readonly Entry[] }>();

/** Many components ask at each change of the device's state. The queue is gone through for the first of them. */
function sharedChangesTo(resource: string, { entries, confirmed }: LocalChanges) {
  const last = lastPicked.get(resource);
  if (last?.entries === entries && last.confirmed === confirmed) return last.changes;
  const changes = keptIfSame(last?.changes ?? [], changesTo(resource, { entries, confirmed }));
  lastPicked.set(resource, { entries, confirmed, changes });
  return changes;
}

/** This user's changes to a resource that a read which had `seen` so many does not hold. */
export function useChangesAfter(seen: number, resource: string) {
  const changes = useDevice((state) => sharedChangesTo(resource, state));
  return useMemo(() => unseenOf(changes, seen), [changes, seen]);
}

/** When the server last vouched for a snapshot. It matters, and is given, only while offline. */
export function useSnapshotTime(resource: string) {
  const offline = useIsOffline();
  return useDevice(({ heads }) =>
    offline && heads[resource]?.state === 'complete' ? heads[resource].at : undefined,
  );
}
