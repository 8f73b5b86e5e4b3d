// Locking a shared device ends the page. What its open forms hold is stored first, encrypted, and given back to them
// when the same person unlocks it.

/** By the name under which each form knows its own. Plain data only: objects, arrays, texts, numbers and bytes. */
export type KeptState = Record<string, unknown>;

const readers = new Map<string, () => unknown>();
let restored: KeptState = {};

/** What the open forms hold now, and what was restored for forms that have not opened again yet. */
export function collectKeptState(): KeptState {
  const held = [...readers].map(([name, read]) => [name, read()] as const);
  return { ...restored, ...Object.fromEntries(held) };
}

/** Call before the console is drawn. */
export function restoreKeptState(state: KeptState) {
  restored = state;
}
