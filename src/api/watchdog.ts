/** Lets a server that is known to be at work stay silent. */
export interface Allowance {
  ms: number;
  /** Resolves with whether the server answers another request. */
  isAlive: () => Promise<boolean>;
}

/**
 * Calls `giveUp` after `patienceMs` without a sign of life. With an allowance it first asks whether the server is
 * still there, and waits on for as long as it is and the allowance lasts.
 */
export function createWatchdog(patienceMs: number, giveUp: () => void) {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function stop() {
    clearTimeout(timer);
    timer = undefined;
  }

  function restart({ extraMs = 0, allowance }: { extraMs?: number; allowance?: Allowance | undefined } = {}) {
    stop();
    const mine = (timer = setTimeout(() => void expire(), patienceMs + extraMs));

    async function expire() {
      const mayWait = allowance && allowance.ms > patienceMs && (await allowance.isAlive());
      if (timer !== mine) return;
      if (mayWait) restart({ allowance: { ...allowance, ms: allowance.ms - patienceMs } });
      else giveUp();
    }
  }

  return { restart, stop };
}
