import { expect, type Page } from '@playwright/test';
import { test } from './support/fixtures';
import { appliedChanges, expectStoredUser, expireAccessTokens, tokenRefresh } from './support/records';
import { edit, goOffline, openTab, row, signIn } from './support/screen';

const askedFor = (page: Page) =>
  page.evaluate<string[]>('navigator.serviceWorker.ready.then(({ sync }) => sync.getTags())');

/** Wakes the worker as the browser does when a network returns. `blank` is no page of the console. */
async function fireSync(blank: Page, origin: string, tag: string) {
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

test('the worker sends the outbox with no page open, refreshing an expired token', async ({
  profile,
  server,
  link,
  admin,
}) => {
  await server.addUsers(2);
  const page = await profile.start();
  await signIn(page, admin, '/system/user');
  await goOffline(page, link);
  await edit(page, 'User 00001', { Name: 'Ana' });
  await edit(page, 'User 00002', { Name: 'Bo' });
  await expect.poll(() => askedFor(page)).toHaveLength(1);
  const [tag = ''] = await askedFor(page);
  const blank = await page.context().newPage();
  await page.close();

  expireAccessTokens(server);
  link.mend();
  await fireSync(blank, link.url, tag);
  await expectStoredUser(server, 'user00002', { nickname: 'Bo' });
  expect(link.count(tokenRefresh)).toBe(1);

  // Local storage still has the pair that the worker spent. Using it now would end the session.
  expireAccessTokens(server);
  await openTab(blank, '/system/user');
  await expect(row(blank, 'user00001')).toContainText('Ana');
  await expect.poll(() => link.count(tokenRefresh)).toBe(2);
  expect(await appliedChanges(server)).toEqual(Array(2).fill('admin PUT /user/:id'));
});
