import { expect, type Page } from '@playwright/test';
import { test } from './support/fixtures';
import { expectStoredUser, storedUser } from './support/records';
import {
  button,
  edit,
  expectSync,
  field,
  goOffline,
  goOnline,
  heading,
  row,
  save,
  signIn,
  startEditing,
} from './support/screen';

/** Closes the page's connections by force, too. Local storage stays. */
async function deleteIndexedDb(page: Page, origin: string) {
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.clearDataForOrigin', { origin, storageTypes: 'indexeddb' });
}

test('with storage full, the form stays open and says that nothing is saved', async ({
  profile,
  server,
  link,
  admin,
}) => {
  await server.addUsers(1);
  await signIn(await profile.start(), admin);
  // A running browser goes by the free space that it last measured.
  const page = await profile.start();
  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.overrideQuotaForOrigin', { origin: link.url, quotaSize: 1 });
  await page.goto('/#/system/user');

  const form = await startEditing(page, 'User 00001', { Name: 'Ana' });
  await button(form, 'Save').click();
  await expect(form.getByRole('alert')).toContainText('could not store the change, so it is not saved');
  await expect(field(form, 'Name')).toHaveValue('Ana');
  expect(await storedUser(server, 'user00001')).toMatchObject({ nickname: 'User 00001' });

  await browser.send('Storage.overrideQuotaForOrigin', { origin: link.url });
  await save(form);
  await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
});

test('a change made after the browser has closed the database by force is kept and sent', async ({
  page,
  server,
  link,
  admin,
}) => {
  await server.addUsers(1);
  await signIn(page, admin, '/system/user');
  await goOffline(page, link);
  const form = await startEditing(page, 'User 00001', { Name: 'Ana' });
  await deleteIndexedDb(page, link.url);
  await save(form);
  await expectSync(page, 'Offline · 1 unsent');

  await goOnline(page, link);
  await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
  await expectSync(page, 'Synced');
  link.cut();
  await page.reload();
  await expect(row(page, 'user00001')).toContainText('Ana');
});

test('with IndexedDB deleted, the console offers a retry offline, and starts by itself online', async ({
  page,
  server,
  link,
  admin,
}) => {
  await server.addUsers(1);
  await signIn(page, admin, '/system/user');
  link.cut();
  await deleteIndexedDb(page, link.url);
  await page.clock.install();
  await page.reload();
  await expect(heading(page, 'The console could not start')).toBeVisible();
  await expect(button(page, 'Retry')).toBeVisible();

  link.mend();
  await page.clock.fastForward(15_000);
  await edit(page, 'User 00001', { Name: 'Ana' });
  await expectSync(page, 'Synced');
  await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
});
