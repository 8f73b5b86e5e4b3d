import { useEffect, useState } from 'react';
import { waitLeftMs } from '@/offline/shared/pin';
import type { Person } from '@/offline/shared/shared-database';

/** The seconds until a person may try their PIN again. */
export function useWait(person: Person | undefined) {
  const [, setTicks] = useState(0);
  const seconds = person ? Math.ceil(waitLeftMs(person) / 1000) : 0;
  const isWaiting = seconds > 0;
  useEffect(() => {
    if (!isWaiting) return undefined;
    const timer = setInterval(() => setTicks((ticks) => ticks + 1), 250);
    return () => clearInterval(timer);
  }, [isWaiting]);
  return seconds;
}
