import { v7 as uuid } from 'uuid';
import type { PersonDatabase } from '@/offline/shared/encrypted-database';
import type { KeptState } from '@/ui/kept-state';
import type { Texts } from './text-storage';

/** Where a person was in one of the browser's tabs, to go on from when they unlock it. */
export interface Place {
  hash: string;
  /** Their session storage, which has the console's own tabs. */
  texts: Texts;
  forms: KeptState;
}

const prefix = 'place ';

/** Names this tab, across its reloads. It holds a lock of that name, so a copy of the tab takes another. */
async function claimTab(id = sessionStorage.getItem('tab_id') ?? uuid()): Promise<string> {
  const isFree = await new Promise<boolean>((resolve) => {
    void navigator.locks.request(prefix + id, { ifAvailable: true }, (held) => {
      resolve(held !== null);
      return held && new Promise(() => undefined);
    });
  });
  if (!isFree) return claimTab(uuid());
  sessionStorage.setItem('tab_id', id);
  return prefix + id;
}

let claimed: Promise<string> | undefined;
/** Call at start-up too, so that no other tab takes this one's place for that of a closed one. */
export const tabKey = () => (claimed ??= claimTab());

export async function savePlace(database: PersonDatabase, place: Place) {
  const key = await tabKey();
  await database.transact(['own'], 'durable', (store) => store('own').put(place, key));
}

/** This tab's place or else that of a tab which has been closed, and of those one with open forms. It is given once. */
export async function takePlace(database: PersonDatabase) {
  const mine = await tabKey();
  const { held = [] } = await navigator.locks.query();
  const isFree = (key: string) => key === mine || !held.some(({ name }) => name === key);
  const hasForms = ({ place }: { place: Place }) => Object.keys(place.forms).length > 0;

  return database.transact(['own'], 'readwrite', async (store) => {
    const keys = (await store('own').getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`))).filter(isFree);
    const read = await Promise.all(
      keys.map(async (key) => ({ key, place: (await store('own').get(key)) as Place | undefined })),
    );
    // A damaged one reads as missing.
    const all = read.flatMap(({ key, place }) => (place ? { key, place } : []));
    const own = all.find(({ key }) => key === mine);
    const taken = (own && hasForms(own) ? own : all.findLast(hasForms)) ?? own ?? all.at(-1);
    for (const one of all) if (one === taken || !hasForms(one)) await store('own').delete(one.key);
    return taken?.place;
  });
}
