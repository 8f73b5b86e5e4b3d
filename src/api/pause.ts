import { ApiError, mustWait } from './errors';

/** A server whose clock has jumped may ask for any time at all. */
const longestAskedMs = 300_000;

/** How long to wait after a failure: what the server asked for, and up to as long again, so that a crowd spreads out. */
export function pauseAfter(error: unknown) {
  if (!(error instanceof ApiError)) return 0;
  const askedMs = error.retryAfterMs || (mustWait(error) ? 1000 : 0);
  return Math.round(Math.min(askedMs, longestAskedMs) * (1 + Math.random()));
}

/** Resolves after this long, or rejects with the signal's reason as soon as that is aborted. */
export async function pause(ms: number, signal?: AbortSignal) {
  signal?.throwIfAborted();
  await new Promise<void>((resolve) => {
    const timer = setTimeout(end, ms);
    signal?.addEventListener('abort', end);
    function end() {
      clearTimeout(timer);
      signal?.removeEventListener('abort', end);
      resolve();
    }
  });
  signal?.throwIfAborted();
}
