import { v7 as uuid } from 'uuid';
import { result } from '@/api/database';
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

export type StoredRead = Read<unknown> & { key: readonly unknown[] };

export const confirmationsKey = 'confirmations';
const tenancyKey = 'tenancy';
const readStores = ['keyval', 'reads', 'rows', 'confirmed'] as const;

/** List pages pile up as a user filters; only the latest are worth their room. */
const readsKept = 200;

const tenancyIn = (keyval: IDBObjectStore) => result<Tenancy | undefined>(keyval.get(tenancyKey));

export async function ticketIn(keyval: IDBObjectStore): Promise<Ticket> {
  const seen = await result<number | undefined>(keyval.get(confirmationsKey));
  return { epoch: (await tenancyIn(keyval))?.epoch, seen: seen ?? 0 };
}

export const isValid = async (ticket: Ticket, keyval: IDBObjectStore) =>
  ticket.epoch !== undefined && ticket.epoch === (await tenancyIn(keyval))?.epoch;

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

  return {
    /** Where storage fails the ticket is void: the read goes ahead and is not kept. */
    ticket: () =>
      database
        .transact(['keyval'], 'readonly', (store) => ticketIn(store('keyval')))
        .catch((): Ticket => ({ epoch: undefined, seen: 0 })),

    keep: (ticket: Ticket, ...reads: StoredRead[]) =>
      database
        .transact(['keyval', 'reads'], 'readwrite', async (store) => {
          if (!(await isValid(ticket, store('keyval')))) return;
          for (const read of reads) store('reads').put(read, JSON.stringify(read.key));
        })
        .catch(() => undefined),

    find: <T>(key: readonly unknown[]) =>
      database
        .transact(['reads'], 'readonly', (store) =>
          result<Read<T> | undefined>(store('reads').get(JSON.stringify(key))),
        )
        .catch(() => undefined),

    forget: (keys: readonly (readonly unknown[])[]) =>
      database
        .transact(['reads'], 'readwrite', (store) => {
          for (const key of keys) store('reads').delete(JSON.stringify(key));
        })
        .catch(() => undefined),

    /** What is stored for this sign-in, newest first. */
    restore: (signInId: string) =>
      database
        .transact(['keyval', 'reads'], 'readwrite', async (store) => {
          if ((await tenancyIn(store('keyval')))?.signInId !== signInId) return [];
          const all = await result<StoredRead[]>(store('reads').getAll());
          all.sort((a, b) => b.at - a.at);
          const surplus = new Set(all.slice(readsKept).filter(({ key }) => key[1] === 'page'));
          for (const { key } of surplus) store('reads').delete(JSON.stringify(key));
          return all.filter((read) => !surplus.has(read));
        })
        .catch((): StoredRead[] => []),

    /**
     * Makes the device hold reads for this sign-in with these rights, wiping any others. Of two tabs that
     * learn of different rights at once, the slower one's ticket is void and it changes nothing.
     */
    claim: (ticket: Ticket, tenant: Omit<Tenancy, 'epoch'>) =>
      replaceTenant(
        (held) =>
          held?.signInId !== tenant.signInId ||
          (held.rightsVersion !== tenant.rightsVersion && held.epoch === ticket.epoch),
        tenant,
      ).catch(() => ticket),

    /** Wipes the reads of every sign-in but `except`. */
    wipe: (except?: string) =>
      replaceTenant((held) => !except || held?.signInId !== except).catch(() => undefined),
  };
}
