import { v7 as uuid } from 'uuid';
import type { Changes } from '#contract/sync';
import { result } from '@/api/database';
import type { DeviceDatabase } from './device-database';
import type { Identified } from './overlay';
import { isValid, type Ticket, ticketIn } from './stored-reads';

/** Past this many rows a collection is listed from the server instead. */
const snapshotRowLimit = 20_000;

/** Storing a row copies it on the page's thread, so that gets a turn after this many. */
const rowsInTurn = 100;

/** Likewise for reading. Slots are asked for by ranges of arrivals, which grow wider only once they are sparse. */
const arrivalsInRead = 500;
const mostReads = 400;

/** Where a snapshot stands. */
export interface Head {
  /** Changes when the snapshot starts again from nothing. */
  copy: string;
  cursor: string;
  /** The number of the last row stored. A tab catches up by reading the rows after the one it has. */
  arrival: number;
  state: 'partial' | 'complete' | 'too-large';
  /** The size of the collection, as last told during a download. */
  total: number;
  /** As in `Read`, for the last request that found nothing more. */
  seen: number;
  at: number;
}

/** A record that is gone keeps its slot, without a row, so that other tabs learn of it. */
export interface Slot {
  resource: string;
  id: string;
  arrival: number;
  row?: Identified | undefined;
}

/** The state of the device when a request to `/sync` began. */
export interface Departure extends Ticket {
  head: Head | undefined;
  at: number;
}

export type SnapshotStore = ReturnType<typeof createSnapshotStore>;

const headKey = (resource: string) => `snapshot:${resource}`;
const headIn = (keyval: IDBObjectStore, resource: string) =>
  result<Head | undefined>(keyval.get(headKey(resource)));
const everyRowOf = (resource: string) => IDBKeyRange.bound([resource], [resource, []]);

export function createSnapshotStore(database: DeviceDatabase, onChange: () => void) {
  /** Writes only if the snapshot still stands where it did: a page and its cursor commit together, once. */
  async function advance(
    resource: string,
    from: Departure,
    work: (rows: IDBObjectStore) => Promise<Head | null>,
  ) {
    await database.transact(['keyval', 'rows'], 'readwrite', async (store) => {
      const keyval = store('keyval');
      const head = await headIn(keyval, resource);
      const moved = head?.copy !== from.head?.copy || head?.cursor !== from.head?.cursor;
      if (moved || !(await isValid(from, keyval))) return;
      const next = await work(store('rows'));
      if (next) keyval.put(next, headKey(resource));
      else keyval.delete(headKey(resource));
    });
    onChange();
  }

  return {
    depart: (resource: string) =>
      database.transact(['keyval'], 'readonly', async (store): Promise<Departure> => {
        const keyval = store('keyval');
        return { ...(await ticketIn(keyval)), head: await headIn(keyval, resource), at: Date.now() };
      }),

    append: (resource: string, from: Departure, page: Changes<Identified>) =>
      advance(resource, from, async (rows) => {
        const empty: Head = {
          copy: uuid(),
          cursor: '',
          arrival: 0,
          state: 'partial',
          total: 0,
          seen: 0,
          at: 0,
        };
        if ((page.total ?? 0) > snapshotRowLimit) {
          rows.delete(everyRowOf(resource));
          return { ...empty, state: 'too-large', total: page.total ?? 0, at: from.at };
        }
        const head = from.head && from.head.state !== 'too-large' ? from.head : empty;
        let { arrival } = head;
        for (const slot of [
          ...page.removed.map((id) => ({ id })),
          ...page.rows.map((row) => ({ id: row.id, row })),
        ]) {
          const request = rows.put({ resource, ...slot, arrival: ++arrival } satisfies Slot);
          if (arrival % rowsInTurn === 0) await result(request);
        }
        const next = { ...head, arrival, cursor: page.cursor, total: page.total ?? head.total };
        return page.more ? next : { ...next, state: 'complete', seen: from.seen, at: from.at };
      }),

    restart: (resource: string, from: Departure) =>
      advance(resource, from, async (rows) => {
        rows.delete(everyRowOf(resource));
        return null;
      }),

    /** The head, and the slots of that copy which arrived after the caller's. */
    readAfter: (resource: string, have: Head | undefined) =>
      database.transact(['keyval', 'rows'], 'readonly', async (store) => {
        const head = await headIn(store('keyval'), resource);
        const after = have && have.copy === head?.copy ? have.arrival : 0;
        const last = head?.arrival ?? 0;
        const width = Math.max(arrivalsInRead, Math.ceil((last - after) / mostReads));
        // All at once, so that the browser reads on while the page is busy starting.
        const reads: Promise<Slot[]>[] = [];
        for (let from = after; from < last; from += width) {
          const range = IDBKeyRange.bound([resource, from], [resource, from + width], true);
          reads.push(result<Slot[]>(store('rows').index('arrival').getAll(range)));
        }
        return { head, slots: (await Promise.all(reads)).flat() };
      }),
  };
}
