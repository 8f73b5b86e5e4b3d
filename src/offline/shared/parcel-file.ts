import * as z from 'zod/mini';
import { limits } from '#contract/limits';
import type { Parcel } from '#contract/parcels';
import type { Client } from '@/api/create-client';
import { pause } from '@/api/pause';
import { createPieceSize } from '../files/piece-size';
import { deliver, isDeadEnd, waitingIn, whileLockedOut } from './carrier';
import { listPeople } from './people';
import { type SharedDevice, startingWith } from './shared-database';

// The parcels of a device that cannot reach the server, as a file for another one to deliver.

const format = 'outpost-parcels/1';

/** A change or a file: its parcels, in order. */
const item = z.object({ keyId: z.string(), sealed: z.array(z.string()) });
type Item = z.output<typeof item>;

const contents = z.object({ format: z.literal(format), items: z.array(item) });

/** A browser cannot hold a text of much over twice this. More work is saved as several files. */
const parcelFileBytes = 200_000_000;

/**
 * Packs what waits of everyone who is locked out. It stays on the device too, and counts as sent: it can no longer be
 * undone, and sending it again does no harm. Resolves with no files if there is nothing.
 */
export async function packParcels(device: SharedDevice, name: string) {
  const items: Item[] = [];
  for (const { userId } of await listPeople(device.database)) {
    await whileLockedOut(device, userId, async (store) => {
      for (const label of await waitingIn(store, userId)) {
        await store('labels').put({ ...label, attemptedAt: label.attemptedAt ?? Date.now() });
        items.push({
          keyId: label.keyId,
          sealed: await store('sealed').getAll(startingWith(userId, label.id)),
        });
      }
    });
  }

  const volumes: string[][] = [];
  let room = 0;
  for (const text of items.map((one) => JSON.stringify(one))) {
    if (text.length >= room) {
      volumes.push([]);
      room = parcelFileBytes - 100;
    }
    volumes.at(-1)?.push(text);
    room -= text.length + 1;
  }
  return volumes.map(
    (texts, at) =>
      new File(
        [`{"format":"${format}","items":[${texts.join()}]}`],
        `${name}${volumes.length > 1 ? ` ${at + 1}` : ''}.json`,
        { type: 'application/json' },
      ),
  );
}

/** Nothing if the file is not one that `packParcels` has made, or has been cut short. */
export async function unpackParcels(file: File) {
  if (file.size > parcelFileBytes) return undefined;
  const text = await file.text();
  try {
    return contents.parse(JSON.parse(text)).items;
  } catch {
    return undefined;
  }
}

/** Counts of changes and files. */
export interface Delivered {
  done: number;
  needsAuthor: number;
}

/** Delivers a file's parcels. If it rejects halfway, the same file can be delivered again. */
export async function deliverParcels(
  client: Client,
  items: readonly Item[],
  { signal, onProgress }: { signal?: AbortSignal; onProgress?: (share: number) => void } = {},
): Promise<Delivered> {
  const size = createPieceSize();
  const stuck = new Set<Item>();
  let left = items.flatMap((of) =>
    of.sealed.map((sealed): Parcel & { of: Item } => ({ keyId: of.keyId, sealed, of })),
  );
  const total = left.length;

  while (left.length > 0) {
    let room = size.next();
    const loads = left
      .slice(0, limits.changesInBatch)
      .filter(({ sealed }, at) => (room -= sealed.length) >= 0 || at === 0);
    const deliveries = await deliver(client, loads, size, signal);
    const last = deliveries.at(-1);
    const waitSeconds = last ? last.retryAfter : 1;
    const answered = loads.slice(0, deliveries.length - (last?.retryAfter === undefined ? 0 : 1));
    for (const [at, { of }] of answered.entries()) {
      const delivery = deliveries[at];
      if (delivery?.verdict !== 'done') stuck.add(of);
      if (delivery && isDeadEnd(delivery))
        for (const rest of left.slice(at)) if (rest.keyId === of.keyId) stuck.add(rest.of);
    }
    left = left.slice(answered.length).filter(({ of }) => !stuck.has(of));
    onProgress?.(1 - left.length / total);
    if (waitSeconds) await pause(waitSeconds * 1000, signal);
  }
  return { done: items.length - stuck.size, needsAuthor: stuck.size };
}
