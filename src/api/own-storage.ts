import type { Cell } from './vault';

/** The part of `Storage` that the console uses. */
export type TextStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'length' | 'key'>;

/**
 * Where the signed-in person's small texts lie: tokens, saved filters, open tabs. On a personal device these are the
 * browser's own. A shared one puts encrypted stand-ins here, so nothing personal may name `localStorage` itself.
 */
export const own: {
  local: TextStorage;
  tab: TextStorage;
  /** In place of the vault's own store. */ tokens?: Cell | undefined;
} = { local: localStorage, tab: sessionStorage };

export const keysIn = (storage: TextStorage) =>
  Array.from({ length: storage.length }, (_, at) => storage.key(at) ?? '');

export function removeStartingWith(prefix: string) {
  for (const key of keysIn(own.local)) if (key.startsWith(prefix)) own.local.removeItem(key);
}

/** In local storage while this browser is a shared device. public/first-form.js reads it too. */
export const sharedFlag = 'shared_device';

export const isSharedDevice = () => localStorage.getItem(sharedFlag) !== null;
