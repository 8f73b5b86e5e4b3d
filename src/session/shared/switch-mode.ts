import { deleteDB } from 'idb';
import type { Tokens } from '#contract/auth';
import { deviceContactApi } from '#contract/device-contact';
import { call, credentials, lock } from '@/api/client';
import type { CallOptions } from '@/api/create-client';
import { isSharedDevice, keysIn, own, sharedFlag } from '@/api/own-storage';
import { pause } from '@/api/pause';
import { plainDatabase, storedReads } from '@/offline/device';
import { moveWork } from '@/offline/shared/move-work';
import { amountOf, erasePerson } from '@/offline/shared/people';
import { sharedDatabaseName } from '@/offline/shared/shared-database';
import { signOut } from '../sign-in';
import { contact, identity, rosterChanged, sharedDevice } from './browser';
import { textsOf } from './text-storage';
import { lockDevice, unlockedPerson } from './unlocked';

/** In session storage, for the one reload between sharing a browser and choosing a PIN on it. */
const handoverKey = 'handed_over';

/** The tokens of the person who has just shared this browser. They are given once. */
export function takeHandover() {
  const text = sessionStorage.getItem(handoverKey);
  sessionStorage.removeItem(handoverKey);
  return text ? (JSON.parse(text) as Tokens) : undefined;
}

/** Saved filters and the like, which name their user in their key. They move with that person's work. */
export const textsNaming = (userId: string, storage = own.local) =>
  new Map([...textsOf(storage)].filter(([key]) => key.includes(userId)));

async function askToShare(name: string, options: CallOptions) {
  await contact.report({ isSignedIn: true });
  const { secret } = await identity.ensure();
  return call(deviceContactApi.share, { body: { secret, name } }, options);
}

/**
 * Makes this browser a shared device, and reloads it. Unsent changes stay where they are until their author enrols,
 * which the caller is asked to do next.
 */
export async function share(name: string, options: CallOptions) {
  const sharing = await askToShare(name, options);
  await identity.change(() => ({ sharing, owesUnshare: false }));
  sessionStorage.setItem(handoverKey, JSON.stringify(await credentials.latest()));
  await startShared();
}

async function startShared() {
  await credentials.end('signed-out');
  await storedReads.wipe();
  localStorage.setItem(sharedFlag, '');
  history.replaceState(null, '', '#/');
  location.reload();
}

/**
 * Shared mode is stored twice: as a flag in local storage, which a starting page can read synchronously, and in the
 * identity, which the worker can read. They differ if a switch was cut off, or the browser has cleared one store and
 * not the other. The identity then has the last word.
 */
export async function mendMode() {
  const isShared = (await identity.read())?.sharing !== undefined;
  if (isShared === isSharedDevice()) return;
  if (isShared) return startShared();
  localStorage.removeItem(sharedFlag);
  location.reload();
}

/** Those others who are enrolled, and whose work only they can open. */
async function colleaguesWithWork() {
  const me = unlockedPerson()?.userId;
  return (await contact.tally()).filter((one) => one.keyId && one.userId !== me && amountOf(one) > 0);
}

/**
 * Makes this browser the personal device of whoever has unlocked it. Resolves with false, and changes nothing, while a
 * colleague has unsent work.
 */
export async function unshare(options: CallOptions) {
  const [person, held] = [unlockedPerson(), await identity.read()];
  if (!person || !held?.sharing || (await colleaguesWithWork()).length > 0) return false;
  // This changes nothing, and has the server check the permission. It is told the rest afterwards: had it ended the
  // keys and the answer been lost, nobody could open the device again.
  await askToShare(held.sharing.name, options);

  async function becomePersonal() {
    const tokens = await credentials.latest();
    if (!person || !tokens) return;
    await lock('outbox', () => moveWork(person.userId, person.database, plainDatabase));
    for (const [key, value] of textsNaming(person.userId)) localStorage.setItem(key, value);
    Object.assign(own, { local: localStorage, tokens: undefined });
    credentials.begin(tokens);
    await identity.change(() => ({ sharing: undefined, owesUnshare: true }));
    localStorage.removeItem(sharedFlag);
    await deleteDB(sharedDatabaseName);
  }
  await lockDevice({ isSwitch: true, last: becomePersonal });
  return true;
}

/** Signs the unlocked person out, and takes all of theirs off the device. Unsent work stays, with their name. */
export const leaveDevice = () =>
  lockDevice({
    isSwitch: true,
    async last() {
      const userId = unlockedPerson()?.userId ?? '';
      const mine = (await contact.tally()).find((one) => one.userId === userId);
      if (mine && amountOf(mine) > 0) return;
      await erasePerson(sharedDevice.database, userId);
      rosterChanged();
      // The server hears of it now, or at the next contact.
      await Promise.race([signOut(), pause(1000)]);
    },
  });

/** Takes a colleague off the device, with work that they will never come back to send. */
export async function discardPerson(userId: string) {
  await erasePerson(sharedDevice.database, userId);
  rosterChanged();
}

/** In session storage, to say after the reload why the device is empty. */
export const retiredKey = 'was_retired';

/** Removes all that the console has stored in this browser but its own files, its language and the brand, unless some is unsent. */
export async function wipeBrowser() {
  async function wipe() {
    await credentials.end('signed-out');
    // Someone may have saved a change while the server was being told.
    if ((await contact.tally()).some((one) => amountOf(one) > 0)) return;
    await Promise.all(['outpost', 'outpost-session', sharedDatabaseName].map((name) => deleteDB(name)));
    for (const key of keysIn(localStorage))
      if (key !== 'language' && key !== 'brand') localStorage.removeItem(key);
    sessionStorage.clear();
    sessionStorage.setItem(retiredKey, '');
  }
  if (unlockedPerson()) return lockDevice({ isSwitch: true, last: wipe });
  await wipe();
  location.reload();
}
