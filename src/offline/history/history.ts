import type { DeviceStores } from '../device-database';
import type { HeldFile } from '../files/held-file';
import type { Entry } from '../outbox/entry';

// The history is what the server has accepted from this device lately, kept in case it goes back to an older backup.
// It lies in the outbox's object store, which outlasts a session. Its keys are texts and its records have an `author`
// and no `owner`, so release 2.0.0 passes over it.

/** A change that the server confirmed, or a file that it had whole. A file's bytes stay where they were. */
export type Accepted = { entry: Entry; file?: never } | { file: HeldFile; entry?: never };

export type HistoryItem = Accepted & {
  /** Its key in the store. */
  position: string;
  author: string;
  /** Counts up for each author, in the order of acceptance. */
  number: number;
};

/** An item is `lost` from when the server is found to lack it until its author has decided about it. */
export type Shelf = 'history' | 'lost';

/** Keys sort by number, and name their file, so that old items can be deleted unread. */
export const keyOn = (shelf: Shelf, { author, number, file }: Omit<HistoryItem, 'position'>) =>
  `${shelf}:${author}:${String(number).padStart(12, '0')}:${file?.id ?? ''}`;

/** The keys of one author's items, or of everyone's. */
export const rangeOf = (shelf: Shelf, author = '') =>
  IDBKeyRange.bound(`${shelf}:${author}`, `${shelf}:${author}\uffff`);

/** Adds to the history without reading any of it. */
export async function remember(store: DeviceStores, author: string, accepted: readonly Accepted[]) {
  const position = `history-count:${author}`;
  const { count = 0 } = ((await store('outbox').get(position)) ?? {}) as { count?: number };
  const items = accepted.map((one, at) => ({ ...one, author, number: count + at + 1 }));
  await Promise.all([
    ...items.map((item) => store('outbox').put({ ...item, position: keyOn('history', item) })),
    store('outbox').put({ position, author, count: count + items.length }),
  ]);
}
