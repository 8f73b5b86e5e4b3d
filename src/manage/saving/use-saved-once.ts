import { useEffectEvent, useLayoutEffect, useRef } from 'react';
import { syncer } from '@/offline/device';
import { useKeep, useRestored } from '@/ui/kept-state';
import { leaveInOutbox } from './queueing';

/**
 * A form waits for the verdict on a change that is in the outbox already. If the device is locked meanwhile, that
 * change goes on by itself, so at the unlock `onSaved` is called in place of offering it again.
 * Returns the function through which to save the records with these ids.
 */
export function useSavedOnce(name: string, onSaved: () => void) {
  const underWay = useRef<() => boolean>(undefined);
  const wasSaved = useRestored<true>(`${name} saved`);
  const isDue = useRef(wasSaved);
  useKeep(`${name} saved`, (): true | undefined => isDue.current || underWay.current?.() || undefined);

  const finish = useEffectEvent(() => {
    if (!isDue.current) return;
    isDue.current = undefined;
    onSaved();
  });
  useLayoutEffect(() => finish(), []);

  return async <T>(recordIds: readonly string[], save: () => Promise<T>) => {
    const [running, since] = [syncer(), Date.now()];
    underWay.current = () => leaveInOutbox(running, recordIds, since);
    return save().finally(() => (underWay.current = undefined));
  };
}
