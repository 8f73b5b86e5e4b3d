import { useMemo } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { reachability } from '@/api/client';
import { device, type DeviceState } from './device';
import { installation } from './installation';
import { changesAfter, type Identified, overlay } from './overlay';

export const useDevice = <T>(select: (state: DeviceState) => T) => useStore(device, select);

export const useOfflineSince = () => useStore(reachability.store, (state) => state.offlineSince);
export const useIsOffline = () => useOfflineSince() !== null;

export const useInstallation = () => useStore(installation);

/** This user's changes to a resource that a read which had `seen` so many does not hold. */
export const useChangesAfter = (seen: number, resource: string) =>
  useDevice(useShallow((state) => changesAfter(seen, resource, state)));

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
