import type { DeviceStores } from '../device-database';
import { type HistoryItem, rangeOf, type Shelf } from './history';

// Reading the history, which no step of the outbox does.

/** What an item's key says of it. */
export function readKey(key: string) {
  const [, author = '', number, fileId] = key.split(':');
  return { key, author, number: Number(number), fileId };
}

/** By author, and for each the oldest first. */
export const keysOn = async (store: DeviceStores, shelf: Shelf, author?: string) =>
  ((await store('outbox').getAllKeys(rangeOf(shelf, author))) as string[]).map(readKey);

/** Oldest first. */
export const itemsOn = async (store: DeviceStores, shelf: Shelf, author?: string) =>
  (await store('outbox').getAll(rangeOf(shelf, author))) as HistoryItem[];

export const changesIn = (items: readonly HistoryItem[]) => items.flatMap(({ entry }) => entry ?? []);
export const filesIn = (items: readonly HistoryItem[]) => items.flatMap(({ file }) => file ?? []);
