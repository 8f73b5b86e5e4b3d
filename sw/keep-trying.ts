import { pause } from '@/api/pause';

const mostIdleTries = 4;

/** A try that has left something unsent. */
interface Unfinished {
  progressed: boolean;
  notBeforeMs: number;
}

/**
 * Repeats `send` until it resolves with nothing. On a link that keeps being cut, it goes on for as long as each try gets
 * something through. Otherwise it rejects, to have the browser wake the worker again later.
 */
export async function keepTrying(timeUp: AbortSignal, send: () => Promise<Unfinished | undefined>) {
  for (let idleTries = 0; idleTries < mostIdleTries && !timeUp.aborted;) {
    const unfinished = await send();
    if (!unfinished) return;
    idleTries = unfinished.progressed ? 0 : idleTries + 1;
    await pause(Math.max(unfinished.notBeforeMs, idleTries * 1000), timeUp);
  }
  throw new Error('Some work is still unsent');
}
