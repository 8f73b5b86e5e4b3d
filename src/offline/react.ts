import { useMemo } from 'react';
import { useStore } from 'zustand';
import { reachability } from '@/api/client';
import { device, type DeviceState } from './device';
import { installation } from './installation';
import { changesAfter, type Identified, overlay } from './overlay';

export const useDevice = <T>(select: (state: DeviceState) => T) => useStore(device, select);

export const useOfflineSince = () => useStore(reachability.store, (state) => state.offlineSince);
export const useIsOffline = () => useOfflineSince() !== null;

export const useInstallation = () => useStore(installation);

/** This user's changes to a resource that a read which had `seen` so many does not hold. */
export function useChangesAfter(seen: number, resource: string) {
  const entries = useDevice((state) => state.entries);
  const confirmed = useDevice((state) => state.confirmed);
  return useMemo(
    () => changesAfter(seen, resource, { entries, confirmed }),
    [seen, resource, entries, confirmed],
  );
}

/** A collection as the screen shows it. `rows` is absent while there is no complete snapshot. */
export function useSnapshot<Row extends Identified>(resource: string) {
  const snapshot = useDevice((state) => state.snapshots[resource]);
  const kept = useDevice((state) => state.resources.includes(resource));
  const head = snapshot?.head?.state === 'complete' ? snapshot.head : undefined;
  const stored = head && (snapshot?.rows as readonly Row[]);
  const changes = useChangesAfter(head?.seen ?? 0, resource);
  const rows = useMemo(() => stored && overlay(stored, changes), [stored, changes]);
  return { rows, at: head?.at, opening: kept && !snapshot };
}
