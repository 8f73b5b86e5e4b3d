interface Timing {
  withinMs?: number;
  /** How much longer the next announcement with this key is put off. */
  restMs?: number;
}

/** Makes one announcement of a burst of calls with one key. */
export function coalescer() {
  const timers = new Map<string, NodeJS.Timeout>();
  const restsUntil = new Map<string, number>();
  let isStopped = false;

  return {
    soon(key: string, announce: () => void, { withinMs = 200, restMs }: Timing = {}) {
      if (isStopped || timers.has(key)) return;
      const fire = () => {
        timers.delete(key);
        announce();
        if (restMs) restsUntil.set(key, performance.now() + restMs);
      };
      const restLeftMs = Math.max((restsUntil.get(key) ?? 0) - performance.now(), 0);
      timers.set(key, setTimeout(fire, restLeftMs + withinMs).unref());
    },

    stop() {
      isStopped = true;
      for (const timer of timers.values()) clearTimeout(timer);
    },
  };
}
