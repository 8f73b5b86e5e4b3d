import { v7 as uuid } from 'uuid';
import { credentials } from '@/api/client';
import { own } from '@/api/own-storage';
import { pause } from '@/api/pause';
import type { Cell } from '@/api/vault';
import { tallyPlain } from '@/offline/contact/tally';
import { plainDatabase, sharedMode } from '@/offline/device';
import type { PersonDatabase } from '@/offline/shared/encrypted-database';
import { moveWork } from '@/offline/shared/move-work';
import type { OpenPerson } from '@/offline/shared/open-person';
import { amountOf, changePerson } from '@/offline/shared/people';
import { collectKeptState, restoreKeptState } from '@/ui/kept-state';
import { contact, roster, rosterChanged, sharedDevice } from './browser';
import { watchIdle } from './idle';
import { beginTurn, endTurn, onTabs, presentTurn, tellTabs, type Turn } from './other-tabs';
import { savePlace, takePlace } from './places';
import { memoryStorage, openLocalTexts, textsOf } from './text-storage';

// A page of a shared device serves one person. Locking ends it with a reload, which takes their keys, their rows and
// whatever was still running for them out of memory.

interface Unlocked {
  person: OpenPerson;
  /** Ends this tab's part in the turn. `last` runs once the person's forms are stored. */
  close: (last?: () => Promise<unknown>) => Promise<void>;
}

let unlocked: Unlocked | undefined;

export const unlockedPerson = () => unlocked?.person;

/** In session storage: the person whose PIN this tab's lock screen asks for first. */
export const expectedKey = 'expected_person';

/** Locks every tab. `last` is for whatever must be done to the person's data after they have stopped using it. */
export async function lockDevice({
  isSwitch = false,
  last,
}: { isSwitch?: boolean; last?: () => Promise<unknown> } = {}) {
  if (!unlocked) return;
  if (!isSwitch) sessionStorage.setItem(expectedKey, unlocked.person.userId);
  endTurn();
  await unlocked.close(last);
}

export const idleLimitMs = () => (roster.getState().sharing?.idleLockMinutes ?? 5) * 60_000;

/** A page whose storage has stalled must lock all the same. */
const saveWaitMs = 5000;

const tokenCell = (database: PersonDatabase): Cell => ({
  read: () => database.transact(['own'], 'readonly', (store) => store('own').get('tokens')),
  change: (next) =>
    database.transact(['own'], 'readwrite', async (store) => {
      await store('own').put(next(await store('own').get('tokens')) ?? null, 'tokens');
    }),
});

/** The pill names them, as it does those who have signed out of a personal device. */
const colleaguesOf = async (userId: string) =>
  (await contact.tally()).flatMap((one) =>
    one.userId !== userId && amountOf(one) > 0
      ? { owner: one.userId, name: one.name, count: amountOf(one) }
      : [],
  );

/** A tab that slept while the device was made shared may have queued more in the plain database. */
async function takeOverLeftWork({ userId, database }: OpenPerson) {
  if ((await tallyPlain(plainDatabase)).some((one) => one.userId === userId))
    await moveWork(userId, plainDatabase, database);
}

export interface Entering {
  /** Given if another tab has begun the turn. */
  turnId?: string | undefined;
  /** An address that was opened on the lock screen. */
  wanted?: string | undefined;
  /** Draws the console, and returns the function that takes it off the screen. */
  start: () => () => void;
}

/** Points all that the console stores at a person's encrypted database, and starts it where they left off. */
export async function enter(person: OpenPerson, { turnId, wanted, start }: Entering) {
  const { userId, dataKey, database } = person;
  const [local, place] = await Promise.all([
    openLocalTexts(database, () => tellTabs({ kind: 'texts' })),
    // On a full device, only the way back to their page is lost.
    takePlace(database).catch(() => undefined),
    turnId ?? takeOverLeftWork(person).catch(() => undefined),
  ]);

  let isClosing = false;
  const here = (withForms: boolean) => ({
    hash: location.hash,
    texts: textsOf(own.tab),
    forms: withForms ? collectKeptState() : {},
  });
  /** A tablet may end a page that is out of sight without a word, so that one's forms are stored too. */
  const notePlace = () =>
    void (isClosing || savePlace(database, here(document.hidden)).catch(() => undefined));

  own.local = local.storage;
  own.tab = memoryStorage(place?.texts, () => queueMicrotask(notePlace));
  own.tokens = tokenCell(database);
  Object.assign(sharedMode, { database, others: () => colleaguesOf(userId) });
  const noticeTexts = () => dispatchEvent(new Event('storage'));
  noticeTexts();

  restoreKeptState(place?.forms ?? {});
  history.replaceState(null, '', wanted ?? (place?.hash || '#/'));
  let stop: (() => void) | undefined;

  async function close(last?: () => Promise<unknown>) {
    if (isClosing) return;
    isClosing = true;
    const left = here(true);
    // Forms write their drafts as they go, so this comes before the last write.
    stop?.();
    document.title = '';
    history.replaceState(null, '', '#/');
    await Promise.race([Promise.allSettled([savePlace(database, left), local.flush()]), pause(saveWaitMs)]);
    await last?.().catch(console.error);
    location.reload();
  }
  unlocked = { person, close };

  async function noteSignedOut() {
    await changePerson(sharedDevice.database, userId, () => ({ isSignedOut: true }));
    rosterChanged();
  }
  const lockIfSignedOut = () =>
    void (isClosing || credentials.current() || lockDevice({ last: noteSignedOut }));
  credentials.signIn.subscribe(lockIfSignedOut);
  lockIfSignedOut();
  if (isClosing) return;

  const turn: Turn = { id: turnId ?? uuid(), userId, dataKey };
  if (!turnId) beginTurn(turn);
  const closeIfOver = () => void (presentTurn() === turn.id || close());
  // Local storage reaches a tab a moment after the message that has let it in.
  setTimeout(() => {
    closeIfOver();
    setInterval(closeIfOver, 1000);
  }, 1000);
  addEventListener('storage', (event) => event instanceof StorageEvent && closeIfOver());
  document.addEventListener('visibilitychange', () => {
    closeIfOver();
    notePlace();
  });

  const touch = watchIdle({
    limitMs: idleLimitMs,
    onIdle: () => void (isClosing || lockDevice()),
    onActive: () => tellTabs({ kind: 'active' }),
  });
  onTabs('active', touch);
  onTabs('who', () => isClosing || presentTurn() !== turn.id || tellTabs({ kind: 'turn', turn }));
  onTabs('texts', () => void local.reload().then(noticeTexts, () => undefined));

  stop = start();
}
