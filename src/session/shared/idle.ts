const inputs = ['pointerdown', 'keydown', 'wheel', 'input'];

interface Watch {
  limitMs: () => number;
  onIdle: () => void;
  /** At most once a second. */
  onActive?: () => void;
  signal?: AbortSignal;
}

/** Calls `onIdle` once the page has not been touched for so long. Returns the function that counts as a touch. */
export function watchIdle({ limitMs, onIdle, onActive, signal = new AbortController().signal }: Watch) {
  // The first clock can be set back, and the second stands still while a tablet sleeps.
  const read = () => [Date.now(), performance.now()] as const;
  let since = read();
  const idleMs = () => Math.max(...read().map((now, at) => now - (since[at] ?? now)));

  function check() {
    const isIdle = idleMs() >= limitMs();
    if (isIdle) onIdle();
    return isIdle;
  }
  const touch = () => void (since = read());

  // The touch that wakes a tablet must not count for the time before it.
  function onInput() {
    if (check() || idleMs() < 1000) return;
    touch();
    onActive?.();
  }
  for (const name of inputs) addEventListener(name, onInput, { capture: true, passive: true, signal });
  document.addEventListener('visibilitychange', check, { signal });
  const timer = setInterval(check, 1000);
  signal.addEventListener('abort', () => clearInterval(timer));
  return touch;
}
