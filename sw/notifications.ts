import type { PushMessage, Words } from '#contract/push';
import { signedInUser } from './client';
import { fetchItem } from './fetch-item';

declare const self: ServiceWorkerGlobalScope;

/** Past so many on screen, as after a bulk assignment, all but urgent ones share one that leads to Home. */
const mostShown = 5;

async function show({ address, isUrgent, neutral }: PushMessage, words: Words) {
  const others = (await self.registration.getNotifications()).filter(({ tag }) => tag !== address);
  const isSurplus = !isUrgent && others.length >= mostShown;
  const [{ title, body }, place] = isSurplus ? [neutral, '/'] : [words, address];
  // Without `renotify`, a reminder would replace the first notification without a sound.
  const options = {
    body,
    icon: 'icon-192.png',
    tag: place,
    requireInteraction: isUrgent,
    renotify: !isSurplus,
  };
  await self.registration.showNotification(title, options);
}

/** Shows a push, and then stores its item, since the signal may be gone by the time that someone taps it. */
export async function receivePush(message: PushMessage) {
  const { own, neutral } = message;
  // The server may not know yet that the device has been shared, or that its user has signed out.
  const isOwn = own && own.userId === (await signedInUser().catch(() => undefined));
  await show(message, isOwn ? own : neutral);
  // The next start fetches whatever is missing.
  if (isOwn) await fetchItem(own).catch(() => undefined);
}

/** Opens a notification's item in a window that the console has, or in a new one. */
export async function openItem(notification: Notification) {
  notification.close();
  const [open] = await self.clients.matchAll({ type: 'window' });
  // Only the fragment differs, so an open page is not loaded anew and keeps its forms.
  const url = new URL(`#${notification.tag}`, open?.url ?? self.registration.scope);
  await (open ? Promise.all([open.navigate(url), open.focus()]) : self.clients.openWindow(url));
}
