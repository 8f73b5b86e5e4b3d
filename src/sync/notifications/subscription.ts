// Push notifications on this device. A person's choice stays here, and outlasts their session. The server's subscription
// ends with that session, so it is handed in again at each start and sign-in, which also mends one that has lapsed.
import { areUint8ArraysEqual, base64ToUint8Array } from 'uint8array-extras';
import { create } from 'zustand';
import { pushApi, type Subscription } from '#contract/push';
import { call, reachability } from '@/api/client';
import { serverHas } from '@/api/features';
import { isSharedDevice, own } from '@/api/own-storage';
import type { SendOptions } from '@/api/transport';
import { currentLanguage } from '@/i18n/messages';
import { usePreferences } from '@/preferences/preferences';
import { useSession } from '@/session/session';

/** The browser would not subscribe, as when it cannot reach its push service. */
export class NoSubscription extends Error {}

const choiceKey = () => `push:${useSession.getState().me.userId}`;

/** Safari has these only in an installed app on an iPad, and no browser over plain HTTP. */
const canPush = () => 'PushManager' in window && 'Notification' in window;

/* oxlint-disable outpost/oldest-browsers -- Reached only where `canPush` is true. */
const permission = () => (canPush() ? Notification.permission : undefined);

/** Safari asks only in direct answer to a tap. */
export async function askPermission() {
  const answer = await Notification.requestPermission();
  noteChange();
  return answer === 'granted';
}
/* oxlint-enable outpost/oldest-browsers */

const isPushOn = () => permission() === 'granted' && own.local.getItem(choiceKey()) !== null;

/** Set anew whenever the choice, the permission or the subscription may have changed. */
const useLastChange = create<{ failure?: unknown }>(() => ({}));
const noteChange = (failure?: unknown) => useLastChange.setState({ failure });

/** How notifications stand on this device. `failure` is why their last renewal failed, if it did. */
export function usePush() {
  const { failure } = useLastChange();
  return { isPossible: canPush(), isBlocked: permission() === 'denied', isOn: isPushOn(), failure };
}

/** The user and language for which this page has handed the subscription in. */
let renewedFor = '';
const wanted = () => `${choiceKey()} ${currentLanguage()}`;

async function browserSubscription(publicKey: string) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const applicationServerKey = base64ToUint8Array(publicKey);
  const held = await pushManager.getSubscription();
  const heldKey = new Uint8Array(held?.options.applicationServerKey ?? new ArrayBuffer(0));
  if (held && areUint8ArraysEqual(heldKey, applicationServerKey)) return held;
  // The server has new keys, as after its database was made anew.
  await held?.unsubscribe();
  return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
}

async function subscribe(options?: SendOptions) {
  const renewing = wanted();
  const { publicKey } = await call(pushApi.key, {}, options);
  const subscription = await browserSubscription(publicKey).catch((cause: unknown) => {
    throw new NoSubscription('The browser would not subscribe', { cause });
  });
  await call(pushApi.subscribe, { body: subscription.toJSON() as Subscription }, options);
  renewedFor = renewing;
}

/** The browser's permission must have been given. */
export async function turnPushOn(options: SendOptions) {
  await subscribe(options);
  own.local.setItem(choiceKey(), '1');
  noteChange();
  keepSubscribed();
}

export async function turnPushOff(options: SendOptions) {
  await call(pushApi.unsubscribe, {}, options);
  own.local.removeItem(choiceKey());
  noteChange();
  // Colleagues on a shared device use the same one.
  if (isSharedDevice()) return;
  await (await (await navigator.serviceWorker.ready).pushManager.getSubscription())?.unsubscribe();
}

function renew() {
  if (!useSession.getState().routesGenerated) return void (renewedFor = '');
  if (renewedFor === wanted() || !serverHas('push') || !isPushOn() || reachability.isOffline()) return;
  renewedFor = wanted();
  subscribe().then(noteChange, (failure: unknown) => {
    renewedFor = '';
    noteChange(failure);
  });
}

let isKept = false;

/** Renews the subscription of whoever has turned notifications on here, for the life of the page. */
export function keepSubscribed() {
  if (isKept) return;
  isKept = true;
  useSession.subscribe(renew);
  usePreferences.subscribe(renew);
  reachability.store.subscribe((now, before) => now.offlineSince !== before.offlineSince && renew());
  renew();
}
