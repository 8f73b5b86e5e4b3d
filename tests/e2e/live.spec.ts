import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { changeUser, expireAccessTokens, relabelGender, tokenRefresh } from './support/records';
import {
  edit,
  field,
  save,
  startEditing,
  expectLive,
  expectSync,
  goOffline,
  goOnline,
  heading,
  row,
  signIn,
  visit,
  wake,
} from './support/screen';

const socket = /^SOCKET/;

// Wide enough for the Gender column, whose labels come from a dictionary.
test.use({ viewport: { width: 1440, height: 720 } });

test('a renamed dictionary item shows live, on reconnecting, and at the next start', async ({
  page,
  server,
  link,
}) => {
  await server.addUsers(1);
  await signIn(page, await server.addUser({ username: 'reader', perms: ['sys:user:query'] }));
  await expectLive(page);
  await visit(page, '/system/user');
  const user = row(page, 'User 00001');
  await expect(user).toContainText('Male');

  await relabelGender(server, 'While open');
  await expect(user).toContainText('While open');

  await goOffline(page, link);
  await relabelGender(server, 'While offline');
  await expect(user).toContainText('While open');
  await goOnline(page, link);
  await expect(user).toContainText('While offline');

  await page.goto('about:blank');
  await relabelGender(server, 'While closed');
  await page.goto('/#/system/user');
  await expect(user).toContainText('While closed');
});

test('a colleague’s change shows in an open list, and leaves its scroll, selection and form alone', async ({
  page,
  otherBrowser,
  server,
  admin,
}) => {
  await server.addUsers(60);
  const list = '/system/user?size=50&sort=nickname&order=asc';
  await signIn(otherBrowser, admin, list);
  await signIn(page, admin);
  await expectLive(page);
  await visit(page, list);
  const selected = row(page, 'user00040');
  await selected.getByRole('checkbox').check();
  const form = await startEditing(page, 'User 00041', { Name: 'Half typed' });
  // An open drawer hides the roles of the rows behind it.
  const behind = (text) => page.locator('tr').filter({ hasText: text });
  const place = await behind('user00040').boundingBox();

  await edit(otherBrowser, 'User 00039', { Name: 'User 00039b' });
  await expect(behind('user00039')).toContainText('User 00039b');
  expect(await behind('user00040').boundingBox()).toEqual(place);
  await expect(field(form, 'Name')).toHaveValue('Half typed');
  await expect(field(form, 'Name')).toBeFocused();
  await save(form);
  await expect(selected.getByRole('checkbox')).toBeChecked();
});

test('after two minutes without a server, the tab recovers by itself and catches up', async ({
  page,
  server,
  link,
  admin,
}) => {
  await server.addUsers(1);
  await page.clock.install();
  await signIn(page, admin);
  await expectLive(page);
  await visit(page, '/system/user');
  const user = row(page, 'User 00001');
  await expect(user).toContainText('Male');

  await server.stop();
  await expectSync(page, 'Offline');
  const socketsOpened = () => page.clock.fastForward(20_000).then(() => link.count(socket));
  await expect.poll(socketsOpened, 'the first connection and a round of three').toBe(4);
  await page.clock.fastForward(60_000);
  await relabelGender(server, 'Missed');
  expect(link.count(socket)).toBe(4);

  await server.listen();
  await page.clock.fastForward(15_000);
  await expect(user).toContainText('Missed');
  await visit(page, '/dashboard');
  await expectLive(page);
});

test('a cut socket reconnects with a fresh token, and closes for good once its user is disabled', async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  const ana = await server.addUser({ username: 'ana' });
  await page.clock.install();
  await signIn(page, ana);
  await expectLive(page);

  // No request may find out about the token before the socket does.
  const answerReads = link.intercept(/^GET \/prod-api/, () => undefined);
  expireAccessTokens(server);
  link.cutSockets();
  await expect(page.getByRole('region', { name: 'People online' })).toContainText('Not connected');
  await wake(page);
  await expectLive(page);
  expect(link.count(tokenRefresh)).toBe(1);
  answerReads();

  await changeUser(server, ana.id, { status: 0 });
  await expect(heading(page, 'Sign in')).toBeVisible();
  await expect.poll(link.openSockets).toBe(0);
  const opened = link.count(socket);
  await page.clock.fastForward(60_000);
  await wake(page);
  await signIn(otherBrowser, admin);
  await expectLive(otherBrowser, 1);
  expect(link.count(socket)).toBe(opened + 1);
});
