const coalesceMs = 200;

/** Makes one announcement of a burst of calls with one key. */
export function coalescer() {
  const timers = new Map<string, NodeJS.Timeout>();
  let isStopped = false;

  return {
    soon(key: string, announce: () => void, withinMs = coalesceMs) {
      if (isStopped || timers.has(key)) return;
      const fire = () => {
        timers.delete(key);
        announce();
      };
      timers.set(key, setTimeout(fire, withinMs).unref());
    },

    stop() {
      isStopped = true;
      for (const timer of timers.values()) clearTimeout(timer);
    },
  };
}
