import { v7 as uuid } from 'uuid';
import { result } from '@/api/database';
import { backlog } from './backlog';
import type { DeviceDatabase } from './device-database';

/** An answer of the server, with what is needed to lay later changes over it. */
export interface Read<T> {
  data: T;
  /** How many of this device's changes were confirmed when the read began, and so are part of it. */
  seen: number;
  at: number;
}

/** Whose reads the device holds. A new `epoch` marks each wipe. */
export interface Tenancy {
  signInId: string;
  rightsVersion: string | undefined;
  epoch: string;
}

/** Taken before a read begins. After a wipe it is void, and what was read with it is not stored. */
export interface Ticket {
  epoch: string | undefined;
  seen: number;
}

type Key = readonly unknown[];

export type StoredRead = Read<unknown> & {
  key: Key;
  /** Counts up with each write. Unlike `at`, it gives the order whatever the clock did. */
  turn?: number;
};

export const confirmationsKey = 'confirmations';
const tenancyKey = 'tenancy';
const turnsKey = 'reads-stored';
const readStores = ['keyval', 'reads', 'rows', 'confirmed'] as const;

/** List pages pile up as a user filters; only the latest are worth their room. */
const readsKept = 200;

export const isPage = (key: Key) => key[1] === 'page';

/** The first part of an image's key. Images are large, so they are read only one by one. */
export const imagesKey = 'images';

async function allButImages(reads: IDBObjectStore) {
  const prefix = `["${imagesKey}",`;
  const ranges = [IDBKeyRange.upperBound(prefix), IDBKeyRange.lowerBound(`${prefix}\uffff`)];
  return (await Promise.all(ranges.map((range) => result<StoredRead[]>(reads.getAll(range))))).flat();
}

const tenancyIn = (keyval: IDBObjectStore) => result<Tenancy | undefined>(keyval.get(tenancyKey));

export async function ticketIn(keyval: IDBObjectStore): Promise<Ticket> {
  const seen = await result<number | undefined>(keyval.get(confirmationsKey));
  return { epoch: (await tenancyIn(keyval))?.epoch, seen: seen ?? 0 };
}

export const isValid = async (ticket: Ticket, keyval: IDBObjectStore) =>
  ticket.epoch !== undefined && ticket.epoch === (await tenancyIn(keyval))?.epoch;

/** None of these rejects: what storage refuses goes to the backlog, and the console carries on without it. */
export function createStoredReads(database: DeviceDatabase) {
  /** Wipes everything but the outbox if `shouldWipe` says so, and hands the device to `next`. */
  const replaceTenant = (shouldWipe: (held?: Tenancy) => boolean, next?: Omit<Tenancy, 'epoch'>) =>
    database.transact(readStores, 'readwrite', async (store) => {
      const keyval = store('keyval');
      if (shouldWipe(await tenancyIn(keyval))) {
        const { seen } = await ticketIn(keyval);
        for (const name of readStores) store(name).clear();
        // Reads still in a tab's memory refer to this count, so it never starts again.
        keyval.put(seen, confirmationsKey);
        if (next) keyval.put({ ...next, epoch: uuid() } satisfies Tenancy, tenancyKey);
      }
      return ticketIn(keyval);
    });

  /** Runs one transaction on the reads, as a task of the backlog. */
  const attempt = <T>(
    name: string,
    mode: IDBTransactionMode,
    work: (reads: IDBObjectStore, keyval: IDBObjectStore) => T | Promise<T>,
  ) =>
    backlog.write(name, () =>
      database.transact(['keyval', 'reads'], mode, (store) => work(store('reads'), store('keyval'))),
    );

  return {
    /** Where storage fails the ticket is void: the read goes ahead and is not kept. */
    ticket: async (): Promise<Ticket> =>
      (await attempt('ticket', 'readonly', (_, keyval) => ticketIn(keyval))) ?? { epoch: undefined, seen: 0 },

    keep: (ticket: Ticket, ...answers: StoredRead[]) =>
      attempt(answers.map(({ key }) => JSON.stringify(key)).join(), 'readwrite', async (reads, keyval) => {
        if (!(await isValid(ticket, keyval))) return;
        const turn = ((await result<number | undefined>(keyval.get(turnsKey))) ?? 0) + 1;
        keyval.put(turn, turnsKey);
        for (const read of answers) reads.put({ ...read, turn }, JSON.stringify(read.key));
      }),

    find: <T>(key: Key) =>
      attempt('find', 'readonly', (reads) => result<Read<T> | undefined>(reads.get(JSON.stringify(key)))),

    async keys() {
      const names = await attempt('keys', 'readonly', (reads) => result<string[]>(reads.getAllKeys()));
      return (names ?? []).map((name) => JSON.parse(name) as Key);
    },

    /** Everything but the images. */
    list: async () => (await attempt('list', 'readonly', allButImages)) ?? [],

    async forget(keys: readonly Key[]) {
      const names = keys.map((key) => JSON.stringify(key));
      // Under the name that `keep` uses, so that a write which waits for another try is called off.
      await Promise.all(names.map((name) => attempt(name, 'readwrite', (reads) => void reads.delete(name))));
    },

    /** What is stored for this sign-in, newest first, without the images. */
    async restore(signInId: string) {
      const restored = await attempt('restore', 'readwrite', async (reads, keyval) => {
        if ((await tenancyIn(keyval))?.signInId !== signInId) return [];
        const all = await allButImages(reads);
        all.sort((a, b) => (b.turn ?? 0) - (a.turn ?? 0) || b.at - a.at);
        const surplus = new Set(all.slice(readsKept).filter(({ key }) => isPage(key)));
        for (const { key } of surplus) reads.delete(JSON.stringify(key));
        return all.filter((read) => !surplus.has(read));
      });
      return restored ?? [];
    },

    /**
     * Makes the device hold reads for this sign-in with these rights, wiping any others. Of two tabs that
     * learn of different rights at once, the slower one's ticket is void and it changes nothing.
     */
    async claim(ticket: Ticket, tenant: Omit<Tenancy, 'epoch'>) {
      const isOther = (held?: Tenancy) =>
        held?.signInId !== tenant.signInId ||
        (held.rightsVersion !== tenant.rightsVersion && held.epoch === ticket.epoch);
      return (await backlog.write('tenant', () => replaceTenant(isOther, tenant))) ?? ticket;
    },

    /** Wipes the reads of every sign-in but `except`. */
    wipe: (except?: string) =>
      backlog.write('tenant', () => replaceTenant((held) => !except || held?.signInId !== except)),
  };
}
