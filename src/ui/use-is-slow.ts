import { useEffect, useState } from 'react';

/** A shorter wait gets no progress bar and no Cancel button, which would only flash. */
export const slowMs = 400;

/** Whether `waiting` has been true for long enough to show it. */
export function useIsSlow(waiting: boolean, afterMs = slowMs) {
  const [isSlow, setSlow] = useState(false);
  useEffect(() => {
    if (!waiting) return undefined;
    const timer = setTimeout(() => setSlow(true), afterMs);
    return () => {
      clearTimeout(timer);
      setSlow(false);
    };
  }, [waiting, afterMs]);
  return waiting && isSlow;
}
