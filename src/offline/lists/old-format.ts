import type { DeviceStores } from '../device-database';
import type { Identified } from '../overlay';
import { encodeChunk } from './chunk';
import { emptyHead, type Head } from './head';

// Release 2.0.0 stored each row as an entry of its own, numbered in the order of arrival. This file shows those
// entries as chunks, so that a list can be read before it has been converted, or where there is no room to do so.

interface OldHead extends Pick<Head, 'copy' | 'state' | 'cursor' | 'total' | 'seen' | 'at'> {
  /** The number of the last entry. */
  arrival: number;
}

/** Without a row, it is of a record that was removed. */
interface OldEntry {
  id: string;
  row?: Identified | undefined;
}

export const oldHeadPrefix = 'snapshot:';
const arrivalsInChunk = 500;

export const hasOldCopy = async (store: DeviceStores, resource: string) =>
  (await store('keyval').count(oldHeadPrefix + resource)) > 0;

export async function readOldHead(store: DeviceStores, resource: string): Promise<Head | undefined> {
  const stored = (await store('keyval').get(oldHeadPrefix + resource)) as OldHead | undefined;
  // That release's limit was lower.
  if (!stored || stored.state === 'too-large') return undefined;
  const { arrival, ...old } = stored;
  const last = Math.ceil(arrival / arrivalsInChunk);
  const chunks = Array.from({ length: last }, (_, at) => at + 1);
  // A tab of that release may still be writing, and it changes entries in place.
  const copy = `${old.copy} ${arrival}`;
  return { ...emptyHead(), ...old, copy, chunks, last, isOldFormat: true };
}

export async function readOldChunk(store: DeviceStores, resource: string, number: number) {
  const [after, upTo] = [(number - 1) * arrivalsInChunk, number * arrivalsInChunk];
  const range = IDBKeyRange.bound([resource, after], [resource, upTo], true);
  const entries = (await store('rows').index('arrival').getAll(range)) as OldEntry[];
  return encodeChunk(
    entries.flatMap(({ row }) => row ?? []),
    [],
  );
}

export async function deleteOldCopy(store: DeviceStores, resource: string) {
  await store('rows').delete(IDBKeyRange.bound([resource], [resource, []]));
  await store('keyval').delete(oldHeadPrefix + resource);
}
