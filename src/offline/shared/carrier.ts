import { limits } from '#contract/limits';
import { type Delivery, type Parcel, parcelApi } from '#contract/parcels';
import type { Client } from '@/api/create-client';
import { Unreachable } from '@/api/errors';
import type { Lock } from '@/api/lock';
import { pauseAfter } from '@/api/pause';
import { createPieceSize, type PieceSize } from '../files/piece-size';
import { patienceForBytes } from '../outbox/batching';
import { withSharedRoom } from './others-room';
import { listPeople } from './people';
import {
  type Label,
  presenceLock,
  type SharedDevice,
  type SharedStores,
  startingWith,
} from './shared-database';

/** One parcel on its way, with the label that it was taken from. */
interface Load extends Parcel {
  label: Label;
  index: number;
}

/** Changes in their order, and then files, oldest first. */
const inTurn = (a: Label, b: Label) =>
  Number(a.kind === 'file') - Number(b.kind === 'file') || a.number - b.number || a.madeAt - b.madeAt;

export const waitingIn = async (store: SharedStores, userId: string) =>
  (await store('labels').getAll(startingWith(userId)))
    .filter(({ state }) => state === 'waiting')
    .toSorted(inTurn);

/** Runs one transaction on a person's parcels, unless they are unlocked in some page and so send their own. */
export const whileLockedOut = <T>(
  { database, locks }: SharedDevice,
  userId: string,
  work: (store: SharedStores) => Promise<T>,
) =>
  locks.request(presenceLock(userId), { ifAvailable: true }, async (isFree) =>
    isFree
      ? withSharedRoom(database, () => database.transact(['labels', 'sealed'], 'durable', work))
      : undefined,
  );

/** The parcels for one request, marked as attempted: changes only, or the next pieces of one file. */
async function load(store: SharedStores, userId: string, kind: Label['kind'], bytes: number) {
  const waiting = await waitingIn(store, userId);
  if (waiting[0]?.kind !== kind) return [];
  const loads: Load[] = [];
  let room = bytes;
  for (const label of kind === 'file' ? waiting.slice(0, 1) : waiting.filter((one) => one.kind === kind)) {
    for (let index = label.delivered; index < label.parcels; index++) {
      const sealed = (await store('sealed').get([userId, label.id, index])) ?? '';
      room -= sealed.length;
      if (loads.length === limits.changesInBatch || (loads.length > 0 && room < 0)) return loads;
      if (label.attemptedAt === undefined) await store('labels').put({ ...label, attemptedAt: Date.now() });
      loads.push({ label, index, keyId: label.keyId, sealed });
    }
  }
  return loads;
}

/**
 * Whether nothing more can be carried under this key: it has ended, or the parcel is damaged, or the server has gone
 * back and awaits one that it has had before. Their author can seal them anew.
 */
export const isDeadEnd = ({ verdict, note, retryAfter }: Delivery) =>
  verdict === 'later' ? retryAfter === undefined : note === undefined;

async function unload(store: SharedStores, loads: readonly Load[], deliveries: readonly Delivery[]) {
  async function close(label: Label, state: Label['state'], note?: string) {
    await store('labels').put({ ...label, state, note });
    // Until its author has seen a refused change, its parcel is the spare for a damaged entry.
    if (state === 'done' || label.kind === 'file')
      await store('sealed').delete(startingWith(label.userId, label.id));
  }

  for (const [at, { label: taken, index }] of loads.entries()) {
    const delivery = deliveries[at];
    const label = await store('labels').get([taken.userId, taken.id]);
    // Its author may have been back meanwhile, and have sealed it anew.
    const isSame = label?.state === 'waiting' && label.keyId === taken.keyId && label.number === taken.number;
    if (!delivery || !isSame || label.attemptedAt === undefined || label.delivered !== index) continue;

    if (isDeadEnd(delivery)) {
      for (const stuck of await waitingIn(store, label.userId)) await close(stuck, 'needs-author');
    } else if (delivery.verdict === 'done' && index + 1 < label.parcels) {
      await store('labels').put({ ...label, delivered: index + 1 });
      await store('sealed').delete([label.userId, label.id, index]);
    } else if (delivery.verdict !== 'later') {
      await close(label, delivery.verdict, delivery.note);
    }
  }
}

/** Sends one request of parcels, and tells `size` how the link took it. */
export async function deliver(
  client: Client,
  loads: readonly Parcel[],
  size: PieceSize,
  signal?: AbortSignal,
) {
  const parcels = loads.map(({ keyId, sealed }) => ({ keyId, sealed }));
  const bytes = parcels.reduce((sum, { sealed }) => sum + sealed.length, 0);
  const patienceMs = patienceForBytes(bytes);
  const startedAt = performance.now();
  try {
    const deliveries = await client.call(parcelApi.deliver, { body: { parcels } }, { patienceMs, signal });
    size.arrived(bytes, performance.now() - startedAt);
    return deliveries;
  } catch (error) {
    if (error instanceof Unreachable) size.lost(bytes);
    throw error;
  }
}

export interface Carried {
  /** `later`: some parcels could not go now. */
  kind: 'empty' | 'later';
  notBeforeMs: number;
  /** Some went. */
  progressed: boolean;
  /** Someone with unsent work was unlocked, and so was left to send it. */
  passedOver?: true;
}

interface Wiring {
  device: SharedDevice;
  client: Client;
  lock: Lock;
  onChange: () => void;
}

/**
 * Delivers the parcels of everyone who is locked out: all changes first, and then files. Run it only once the server
 * has answered, for a change that was attempted can no longer be undone.
 */
export function createCarrier({ device, client, lock, onChange }: Wiring) {
  const size = createPieceSize();
  /** Each person's failed requests in a row. */
  const failures = new Map<string, number>();
  const failuresOf = (userId: string) => failures.get(userId) ?? 0;

  /** Someone whose request keeps failing, as one too large for a proxy does, goes last and so holds up nobody. */
  function turnsOf(userIds: readonly string[]) {
    const failing = userIds
      .filter((one) => failuresOf(one) >= 2)
      .toSorted((a, b) => failuresOf(a) - failuresOf(b));
    const groups = [userIds.filter((one) => !failing.includes(one)), ...failing.map((one) => [one])];
    return groups.flatMap((group) =>
      (['change', 'file'] as const).flatMap((kind) => group.map((userId) => ({ userId, kind }))),
    );
  }

  /** Resolves with the time to wait after a request, or with why there was none. */
  async function carryNext(userId: string, kind: Label['kind']) {
    const loads = await whileLockedOut(device, userId, (store) => load(store, userId, kind, size.next()));
    if (!loads) return 'unlocked';
    if (loads.length === 0) return 'none left';
    const deliveries = await deliver(client, loads, size).catch((error: unknown) => {
      failures.set(userId, failuresOf(userId) + 1);
      throw error;
    });
    failures.delete(userId);
    await whileLockedOut(device, userId, (store) => unload(store, loads, deliveries));
    onChange();
    const { retryAfter = 0 } = deliveries.at(-1) ?? { retryAfter: 1 };
    return { waitMs: retryAfter * 1000 * (1 + Math.random()), progressed: deliveries[0]?.verdict === 'done' };
  }

  return async function carry(signal?: AbortSignal): Promise<Carried> {
    const carried: Carried = { kind: 'empty', notBeforeMs: 0, progressed: false };
    const people = (await listPeople(device.database)).filter(({ work }) => work.unsent > 0);
    const putOff = new Set<string>();
    try {
      for (const { userId, kind } of turnsOf(people.map((one) => one.userId))) {
        // The lock is held for one request at a time, so that a long round never looks like a frozen holder.
        while (!putOff.has(userId)) {
          if (signal?.aborted) return { ...carried, kind: 'later' };
          const step = await lock('parcels', () => carryNext(userId, kind));
          if (step === 'unlocked') carried.passedOver = true;
          if (typeof step === 'string') break;
          carried.progressed ||= step.progressed;
          carried.notBeforeMs = Math.max(carried.notBeforeMs, step.waitMs);
          if (step.waitMs > 0) putOff.add(userId);
        }
      }
    } catch (error) {
      return { ...carried, kind: 'later', notBeforeMs: pauseAfter(error) };
    }
    return putOff.size > 0 ? { ...carried, kind: 'later' } : carried;
  };
}
