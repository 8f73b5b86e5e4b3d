import { pauseAfter } from '@/api/pause';

/** Runs `task` now or, if it is running, once more afterwards. Resolves when a run begun after the call ends. */
export function coalesce(task: () => Promise<void>) {
  let running: Promise<void> | undefined;
  let queued: Promise<void> | undefined;

  function run(): Promise<void> {
    if (!running) return (running = task().finally(() => (running = undefined)));
    const again = () => {
      queued = undefined;
      return run();
    };
    return (queued ??= running.then(again, again));
  }
  return run;
}

const firstPauseMs = 250;
const longestPauseMs = 15_000;

/** Asks for another try, and may name the shortest pause. `progressed` starts the back-off again. */
export interface Retry {
  notBeforeMs?: number;
  progressed?: boolean;
}

/** Background work that backs off and tries again until it is done, or `signal` ends it. */
export function persistentJob(task: () => Promise<Retry | 'done'>, signal: AbortSignal) {
  let failures = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  signal.addEventListener('abort', () => clearTimeout(timer));

  const run = coalesce(async () => {
    clearTimeout(timer);
    if (signal.aborted) return;
    const outcome = await task().catch((error: unknown): Retry => ({ notBeforeMs: pauseAfter(error) }));
    if (outcome === 'done' || outcome.progressed) failures = 0;
    if (outcome === 'done' || signal.aborted) return;
    // Jitter keeps a site's devices from returning in step.
    const pauseMs = Math.min(firstPauseMs * 2 ** failures++, longestPauseMs) * (0.75 + Math.random() / 4);
    timer = setTimeout(() => void run(), Math.max(pauseMs, outcome.notBeforeMs ?? 0));
  });
  return run;
}
