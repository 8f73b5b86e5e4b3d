import type { Page } from '@playwright/test';

/** The tags for which the page has asked the browser to wake the worker. */
export const askedFor = (page: Page) =>
  page.evaluate<string[]>('navigator.serviceWorker.ready.then(({ sync }) => sync.getTags())');

/** Wakes the worker as the browser does when a network returns. `blank` is no page of the console. */
export async function fireSync(blank: Page, origin: string, tag: string) {
  const browser = await blank.context().newCDPSession(blank);
  const registrationId = new Promise<string>((resolve) =>
    browser.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) => {
      if (first) resolve(first.registrationId);
    }),
  );
  await browser.send('ServiceWorker.enable');
  const event = { origin, registrationId: await registrationId, tag, lastChance: false };
  await browser.send('ServiceWorker.stopAllWorkers');
  await browser.send('ServiceWorker.dispatchSyncEvent', event);
}
