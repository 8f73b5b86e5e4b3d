import { useEffect, useState } from 'react';

const tickMs = 20_000;

/** The time, fresh enough for "12 minutes ago". */
export function useNow() {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const tick = () => setNow(Date.now());
    // A kept tab comes back with the time at which it was hidden.
    const timers = [setTimeout(tick), setInterval(tick, tickMs)];
    return () => timers.forEach(clearInterval);
  }, []);
  return now;
}
