import type { PushMessage } from '#contract/push';
import { signedInUser } from './client';
import { fetchItem } from './fetch-item';

declare const self: ServiceWorkerGlobalScope;

/** Shows a push, and then stores its item, since the signal may be gone by the time that someone taps it. */
export async function receivePush({ address, isUrgent, neutral, own }: PushMessage) {
  // The server may not know yet that the device has been shared, or that its user has signed out.
  const isOwn = own && own.userId === (await signedInUser().catch(() => undefined));
  const { title, body } = isOwn ? own : neutral;
  const options = {
    body,
    icon: 'icon-192.png',
    data: address,
    tag: address,
    requireInteraction: isUrgent,
    // A reminder would otherwise replace the first notification without a sound.
    renotify: true,
  };
  await self.registration.showNotification(title, options);
  // The next start fetches whatever is missing.
  if (isOwn) await fetchItem(own).catch(() => undefined);
}

/** Opens a notification's item in a window that the console has, or in a new one. */
export async function openItem(notification: Notification) {
  notification.close();
  const [open] = await self.clients.matchAll({ type: 'window' });
  // Only the fragment differs, so an open page is not loaded anew and keeps its forms.
  const url = new URL(`#${String(notification.data)}`, open?.url ?? self.registration.scope);
  await (open ? Promise.all([open.navigate(url), open.focus()]) : self.clients.openWindow(url));
}
