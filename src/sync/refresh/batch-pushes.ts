import { client } from '@/api/client';

/**
 * Waits for the other pushes of the same write, which the server holds back for 200 ms. The random part spreads
 * the devices that hear them, and lets the first of a device's tabs sync for them all.
 */
const pushDelayMs = () => 300 + Math.random() * 400;

/**
 * Returns the function that puts off a read until the pushes of one write are in, and `whenFree` has resolved. All
 * such reads then go in one request. A later read takes the place of an earlier one with the same key.
 */
export function batchPushes(whenFree: () => Promise<unknown>, signal: AbortSignal) {
  const reads = new Map<string, () => unknown>();

  function readTogether() {
    if (signal.aborted) return;
    client.gather();
    for (const read of reads.values()) read();
    reads.clear();
  }

  return (key: string, read: () => unknown) => {
    if (reads.size === 0) setTimeout(() => void whenFree().then(readTogether), pushDelayMs());
    reads.set(key, read);
  };
}
