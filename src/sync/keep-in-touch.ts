import { deviceContactApi } from '#contract/device-contact';
import { call, client, credentials, reachability } from '@/api/client';
import { isTransient } from '@/api/errors';
import { serverHas } from '@/api/features';
import { isSharedDevice } from '@/api/own-storage';
import { defineMessages } from '@/i18n/messages';
import type { Caller } from '@/offline/contact/contact';
import { device, plainDatabase } from '@/offline/device';
import { expireHistory } from '@/offline/history/forget';
import { requestBackgroundSync } from '@/offline/installation';
import { persistentJob } from '@/offline/job';
import { isPartial } from '@/offline/lists/head';
import { useSession } from '@/session/session';
import { contact, identity } from '@/session/shared/browser';
import { mendMode, retiredKey, wipeBrowser } from '@/session/shared/switch-mode';
import { unlockedPerson } from '@/session/shared/unlocked';
import { finishSignOuts } from '@/session/sign-in';
import { notify } from '@/ui/toast';
import { hasUnsaved } from '@/ui/unsaved';
import { countParked, countUnsent } from './status/sync-kind';

const messages = defineMessages('keep-in-touch', {
  retired: [
    'This device has been retired. Its changes were delivered, and its data is removed.',
    '本设备已退役。其上的更改均已送达，数据已清除。',
  ],
});

const lookEveryMs = 10_000;
/** With nothing new to say, the server still hears that the device is there. */
const heartbeatMs = 300_000;

const isSignedIn = () => credentials.current() !== undefined && useSession.getState().routesGenerated;

/** Only a session tells what the server has, and one may begin at any point of a contact. So each call asks anew. */
const canCallInSession = () => isSignedIn() && serverHas('devices');

function isSynced() {
  const state = device.getState();
  const hasLists = state.lists && !state.resources.some((resource) => isPartial(state.heads[resource]));
  return Boolean(hasLists) && countUnsent(state) === 0 && state.behind.length === 0 && !state.trouble;
}

/** What is worth a report of its own when it changes. A list that is behind for a moment is not. */
function news() {
  const state = device.getState();
  const hasLists = !state.resources.some((resource) => isPartial(state.heads[resource]));
  return [isSignedIn(), hasLists, countUnsent(state) > 0, countParked(state)].join();
}

const caller = async (): Promise<Caller> =>
  canCallInSession()
    ? { isSignedIn: true, isSynced: isSynced(), voided: await unlockedPerson()?.voided() }
    : { isSignedIn: false };

async function finishUnsharing() {
  const held = await identity.read();
  if (!held?.owesUnshare || !canCallInSession()) return;
  await call(deviceContactApi.unshare, { body: { secret: held.secret } }).catch((error: unknown) => {
    if (isTransient(error)) throw error;
  });
  await identity.change(() => ({ owesUnshare: false }));
}

/** What was accepted before the device was shared lies in the plain database, where no session looks after it. */
async function expireEarlierHistory() {
  const reading = client.clock.lastReading();
  if (isSharedDevice() && reading) await expireHistory(plainDatabase, reading);
}

let running: (() => Promise<void>) | undefined;

/**
 * Reports this device to the server at each contact and, if it is shared, carries in the work of those who are locked
 * out. It runs for the life of the page, whoever is signed in. Returns the way to try at once.
 */
export const keepInTouch = () => (running ??= start());

function start() {
  if (sessionStorage.getItem(retiredKey) !== null) notify('info', messages.t('retired'));
  sessionStorage.removeItem(retiredKey);

  let last = { news: '', at: -Infinity };
  let isRetiring = false;

  const makeContact = persistentJob(async () => {
    last = { news: news(), at: performance.now() };
    if (isSignedIn() && !serverHas('devices')) return 'done';
    const hasParcels = isSharedDevice() && (await contact.tally()).some(({ unsent }) => unsent > 0);
    // The page may be closed before there is a signal.
    if (hasParcels) requestBackgroundSync();
    try {
      await finishUnsharing();
      // Someone may have left it with no signal. The report takes them off the server's list once their session has ended.
      if (isSharedDevice()) await finishSignOuts();
      const { standing, carried } = await contact.make(caller);
      await expireEarlierHistory();
      isRetiring = standing?.state === 'retiring' || standing?.state === 'retired';
      if (isRetiring && standing?.isEmpty && !hasUnsaved()) {
        const answer = await contact.report({ isSignedIn: false, isWiping: true });
        // The retirement may just have been called off.
        if (answer?.state === 'retired') await wipeBrowser();
      }
      return carried?.kind === 'later' ? carried : 'done';
    } catch (error) {
      // An open console finds out by itself when the server is back. Nothing else does on a lock screen.
      if (isTransient(error) && (hasParcels || (isSharedDevice() && !isSignedIn()))) throw error;
      return 'done';
    }
  }, new AbortController().signal);

  function look() {
    const isDue = isRetiring || news() !== last.news || performance.now() - last.at > heartbeatMs;
    if (isDue && !(isSignedIn() && reachability.isOffline())) void makeContact();
  }
  setInterval(look, lookEveryMs);
  useSession.subscribe(
    (now, before) => now.routesGenerated && !before.routesGenerated && setTimeout(look, 1000),
  );

  /** A link that keeps dropping must not bring a report at each return. */
  function onReturn() {
    if (isSharedDevice() || performance.now() - last.at > 6 * lookEveryMs) void makeContact();
  }
  reachability.store.subscribe((now, before) => {
    if (isSignedIn() && now.offlineSince === null && before.offlineSince !== null) onReturn();
  });
  addEventListener('online', onReturn);
  document.addEventListener('visibilitychange', () => document.hidden || onReturn());

  void mendMode().then(makeContact, makeContact);
  return makeContact;
}
