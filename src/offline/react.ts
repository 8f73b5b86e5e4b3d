import { useMemo } from 'react';
import { useStore } from 'zustand';
import { reachability } from '@/api/client';
import { device, type DeviceState } from './device';
import type { Entry } from './entry';
import { installation } from './installation';
import { changesTo, type Identified, type LocalChanges, overlay, unseenOf } from './overlay';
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

function complete({ snapshots }: DeviceState, resource: string) {
  const snapshot = snapshots[resource];
  return snapshot?.head?.state === 'complete' ? snapshot : undefined;
}

/**
 * A collection as the screen shows it. `rows` is absent while there is no complete snapshot. Neither a page
 * of a first download nor a sync that found nothing renders anything.
 */
export function useSnapshot<Row extends Identified>(resource: string) {
  const stored = useDevice((state) => complete(state, resource)?.rows as readonly Row[] | undefined);
  const seen = useDevice((state) => complete(state, resource)?.head?.seen ?? 0);
  const opening = useDevice((state) => state.resources.includes(resource) && !state.snapshots[resource]);
  const changes = useChangesAfter(seen, resource);
  const rows = useMemo(() => stored && overlay(stored, changes), [stored, changes]);
  return { rows, opening };
}

/** When the server last vouched for a snapshot. It matters, and is given, only while offline. */
export function useSnapshotTime(resource: string) {
  const offline = useIsOffline();
  return useDevice((state) => (offline ? complete(state, resource)?.head?.at : undefined));
}
