import type { Page } from '@playwright/test';

/** The tags for which the page has asked the browser to wake the worker. */
export const askedFor = (page: Page) =>
  page.evaluate<string[]>('navigator.serviceWorker.ready.then(({ sync }) => sync.getTags())');

/** Has the browser hand the worker an event. */
export async function wakeWorker(page: Page, method, event, { isStopped = false } = {}) {
  const browser = await page.context().newCDPSession(page);
  const registrationId = new Promise<string>((resolve) =>
    browser.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    }),
  );
  await browser.send('ServiceWorker.enable');
  const addressed = { ...event, registrationId: await registrationId };
  if (isStopped) await browser.send('ServiceWorker.stopAllWorkers');
  await browser.send(method, addressed);
}

/** Wakes the worker as the browser does when a network returns. `blank` is no page of the console. */
export const fireSync = (blank: Page, origin: string, tag: string) =>
  wakeWorker(
    blank,
    'ServiceWorker.dispatchSyncEvent',
    { origin, tag, lastChance: false },
    { isStopped: true },
  );
