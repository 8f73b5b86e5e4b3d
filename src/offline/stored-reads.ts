import { v7 as uuid } from 'uuid';
import { backlog } from './backlog';
import type { DeviceDatabase, DeviceStores } from './device-database';
import type { Head } from './lists/head';
import { deleteLogs, isHeadKey } from './lists/log';
import type { Confirmed } from './outbox/entry';
import {
  confirmationsKey,
  isValid,
  ownerIn,
  ownerKey,
  type ReadToken,
  readTokenIn,
  type StoreOwner,
} from './read-token';

/** An answer of the server, with what is needed to lay later changes over it. */
export interface Read<T> {
  data: T;
  /** How many of this device's changes were confirmed when the read began, and so are part of it. */
  seen: number;
  at: number;
}

type Key = readonly unknown[];

export type StoredRead = Read<unknown> & {
  key: Key;
  /** Counts up with each write. Unlike `at`, it gives the order whatever the clock did. */
  turn?: number;
};

const turnsKey = 'reads-stored';
const readStores = ['keyval', 'reads', 'rows', 'confirmed'] as const;

/** List pages pile up as a user filters; only the latest are worth their room. */
const readsKept = 200;

export const isPage = (key: Key) => key[1] === 'page';

/** A read such as `[resource, 'record', id]` is worth keeping, even outdated, for as long as its record is. */
export const isOfRecord = (key: Key) => key[1] === 'record';

/** What the keys of forms' drafts start with. They are their authors' work, so no wipe takes them. */
export const draftPrefix = 'draft:';

/** The first part of an image's key. Images are large, so they are read only one by one. */
export const imagesKey = 'images';

async function allButImages(store: DeviceStores) {
  const prefix = `["${imagesKey}",`;
  const ranges = [IDBKeyRange.upperBound(prefix), IDBKeyRange.lowerBound(`${prefix}\uffff`)];
  return (await Promise.all(ranges.map((range) => store('reads').getAll(range)))).flat() as StoredRead[];
}

type NextOwner = Omit<StoreOwner, 'epoch'>;

/** Whether the user, with their new rights, sees the same of a list as before. */
export type IsListKept = (resource: string, head: Head) => boolean;

/** Wipes everything but the outbox, the drafts and, if `isKept` is given, the lists that it names. */
async function wipe(store: DeviceStores, isKept?: IsListKept) {
  const kept = isKept ? await deleteLogs(store, isKept) : new Set<string>();
  const keys = await store('keyval').getAllKeys();
  const confirmed = (await store('confirmed').getAll()) as Confirmed[];
  // Reads still in a tab's memory refer to the count of confirmations, so it never starts again.
  const stays = (key: string) =>
    key === confirmationsKey || key.startsWith(draftPrefix) || (kept.size > 0 && isHeadKey(key));
  await Promise.all([
    store('reads').clear(),
    kept.size === 0 && store('rows').clear(),
    ...keys.filter((key) => !stays(key)).map((key) => store('keyval').delete(key)),
    // A list that stays may not hold its confirmed changes yet.
    ...confirmed
      .filter(({ resource }) => !kept.has(resource))
      .map(({ confirmation }) => store('confirmed').delete(confirmation)),
  ]);
}

const hasLostNothing = (held: StoreOwner, { grants = [] }: NextOwner) =>
  held.grants?.every((grant) => grants.includes(grant));

/** None of these rejects: what storage refuses goes to the backlog, and the console carries on without it. */
export function createStoredReads(database: DeviceDatabase) {
  /** Runs one transaction on the reads, as a task of the backlog. */
  const attempt = <T>(
    name: string,
    mode: 'readonly' | 'readwrite',
    work: (store: DeviceStores) => Promise<T>,
  ) => backlog.write(name, () => database.transact(['keyval', 'reads'], mode, work));

  /** Runs one that may wipe every store of reads. A later one takes the place of one that waits for another try. */
  const changeOwner = <T>(work: (store: DeviceStores, held: StoreOwner | undefined) => Promise<T>) =>
    backlog.write('owner', () =>
      database.transact(readStores, 'readwrite', async (store) =>
        work(store, await ownerIn(store('keyval'))),
      ),
    );

  return {
    /** Call before a read. Where storage fails the token is void: the read goes ahead and is not kept. */
    token: async (): Promise<ReadToken> =>
      (await attempt('token', 'readonly', (store) => readTokenIn(store('keyval')))) ?? {
        epoch: undefined,
        seen: 0,
      },

    keep: (token: ReadToken, ...answers: StoredRead[]) =>
      attempt(answers.map(({ key }) => JSON.stringify(key)).join(), 'readwrite', async (store) => {
        if (!(await isValid(token, store('keyval')))) return;
        const turn = (((await store('keyval').get(turnsKey)) as number | undefined) ?? 0) + 1;
        for (const read of answers) await store('reads').put({ ...read, turn }, JSON.stringify(read.key));
        await store('keyval').put(turn, turnsKey);
      }),

    find: <T>(key: Key) =>
      attempt(
        'find',
        'readonly',
        async (store) => (await store('reads').get(JSON.stringify(key))) as Read<T> | undefined,
      ),

    async keys() {
      const names = await attempt('keys', 'readonly', (store) => store('reads').getAllKeys());
      return (names ?? []).map((name) => JSON.parse(name) as Key);
    },

    /** Everything but the images. */
    list: async () => (await attempt('list', 'readonly', allButImages)) ?? [],

    async forget(keys: readonly Key[]) {
      const names = keys.map((key) => JSON.stringify(key));
      // Under the name that `keep` uses, so that a write which waits for another try is called off.
      await Promise.all(
        names.map((name) => attempt(name, 'readwrite', (store) => store('reads').delete(name))),
      );
    },

    /** What is stored for this sign-in, newest first, without the images. */
    async restore(signInId: string) {
      const restored = await attempt('restore', 'readwrite', async (store) => {
        if ((await ownerIn(store('keyval')))?.signInId !== signInId) return [];
        const all = await allButImages(store);
        all.sort((a, b) => (b.turn ?? 0) - (a.turn ?? 0) || b.at - a.at);
        const surplus = new Set(all.slice(readsKept).filter(({ key }) => isPage(key) || isOfRecord(key)));
        await Promise.all([...surplus].map(({ key }) => store('reads').delete(JSON.stringify(key))));
        return all.filter((read) => !surplus.has(read));
      });
      return restored ?? [];
    },

    /**
     * Makes the device hold reads for this sign-in with these rights. Another sign-in's are wiped. After a change of
     * rights the lists that `isKept` names stay, and so does everything else if the user has only gained. Of two tabs
     * that learn of different rights at once, the slower one's token is void and it changes nothing.
     */
    async setOwner(token: ReadToken, next: NextOwner, isKept: IsListKept = () => false) {
      const renewed = await changeOwner(async (store, held) => {
        const put = (epoch: string) => store('keyval').put({ ...next, epoch } satisfies StoreOwner, ownerKey);
        if (held?.signInId !== next.signInId) {
          await wipe(store);
          await put(uuid());
        } else if (held.rightsVersion === next.rightsVersion) {
          if (next.grants && !held.grants) await put(held.epoch);
        } else if (held.epoch === token.epoch) {
          await (hasLostNothing(held, next) ? deleteLogs(store, isKept) : wipe(store, isKept));
          await put(uuid());
        }
        return readTokenIn(store('keyval'));
      });
      return renewed ?? token;
    },

    /** Wipes the reads of every sign-in but `except`. */
    wipe: (except?: string) =>
      changeOwner(async (store, held) => {
        if (!except || held?.signInId !== except) await wipe(store);
      }),
  };
}
