import { expect } from '@playwright/test';
import { test as base } from './support/fixtures';
import { appliedChanges, expireAccessTokens, tokenRefresh } from './support/records';
import {
  addDepartment,
  button,
  edit,
  expectLive,
  expectSync,
  goOffline,
  goOnline,
  openSyncPanel,
  openTab,
  row,
  signIn,
  submitSignIn,
  visit,
  wake,
} from './support/screen';

// Browsers treat loopback as secure. Under any other name, plain HTTP has no worker and no Web Locks.
const lanName = 'outpost.test';

const test = base.extend({
  launchOptions: ({ launchOptions }, use) =>
    use({
      ...launchOptions,
      args: [
        ...(launchOptions.args ?? []),
        '--no-proxy-server',
        `--host-resolver-rules=MAP ${lanName} 127.0.0.1`,
      ],
    }),
  baseURL: ({ link }, use) => use(link.url.replace('127.0.0.1', lanName)),
});

test('on plain HTTP two tabs queue, sync and share one refresh, and the panel says what needs HTTPS', async ({
  page,
  context,
  server,
  link,
  admin,
}) => {
  await server.addUsers(1);
  await signIn(page, admin);
  expect(await page.evaluate(() => isSecureContext)).toBe(false);
  await expectLive(page);
  const second = await openTab(await context.newPage(), '/dashboard');

  await goOffline(page, link);
  await visit(page, '/system/user');
  await edit(page, 'User 00001', { Name: 'Ana' });
  await visit(second, '/system/dept');
  await addDepartment(second, 'Harbour crew', 'HARBOUR');
  await expectSync(page, 'Offline · 2 unsent');

  expireAccessTokens(server);
  await Promise.all([goOnline(page, link), wake(second)]);
  for (const tab of [page, second]) await expectSync(tab, 'Synced');
  expect(await appliedChanges(server)).toEqual(['admin PUT /user/:id', 'admin POST /dept']);
  expect(link.count(tokenRefresh)).toBe(1);
  await visit(second, '/system/user');
  await expect(row(second, 'user00001')).toContainText('Ana');

  await expect(await openSyncPanel(page)).toContainText('Starting offline needs HTTPS');
});

test('on plain HTTP a view whose download is lost is fetched again, and then opens offline', async ({
  page,
  link,
  admin,
}) => {
  const caught = link.catchNext(/dictionaries-page/);
  await page.goto('/');
  await submitSignIn(page, admin);
  (await caught).drop();
  await expectSync(page, 'Synced');

  await goOffline(page, link);
  await visit(page, '/system/dict');
  await expect(button(page, 'Edit Gender')).toBeVisible();
});
