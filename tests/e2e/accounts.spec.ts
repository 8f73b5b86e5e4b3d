import { expect } from '@playwright/test';
import { userApi } from '#contract/users';
import { test } from './support/fixtures';
import { appliedChanges, asColleague, expectStoredUser, userEditor, userWrite } from './support/records';
import {
  askToSignOut,
  button,
  edit,
  expectSync,
  fill,
  goOffline,
  goOnline,
  heading,
  openTab,
  row,
  signIn,
  signOut,
  submitSignIn,
  visit,
} from './support/screen';

test('signing in or out in one tab does so in all', async ({ page, context, server, admin }) => {
  const second = await context.newPage();
  await second.goto('/#/system/dept');
  await expect(heading(second, 'Sign in')).toBeVisible();

  await signIn(page, admin);
  await expect(row(second, 'HQ')).toBeVisible();

  await signOut(second);
  for (const tab of [page, second]) await expect(heading(tab, 'Sign in')).toBeVisible();
  await expect.poll(() => server.db.selectFrom('sessions').select('id').execute()).toEqual([]);

  await submitSignIn(page, await server.addUser({ username: 'bo' }));
  for (const tab of [page, second]) await expect(tab.getByRole('heading', { level: 1 })).toHaveText(/, bo$/);
});

test('unsent changes wait through a sign-out for their author, unseen by the next user', async ({
  page,
  context,
  server,
  link,
}) => {
  await server.addUsers(1);
  const ana = await server.addUser({ username: 'ana', perms: userEditor });
  const bo = await server.addUser({ username: 'bo', perms: userEditor });
  await signIn(page, ana, '/system/user');
  const second = await openTab(await context.newPage(), '/system/user');
  await goOffline(page, link);
  await edit(page, 'User 00001', { Name: 'Renamed' });
  await expect(row(second, 'Renamed')).toContainText('Waiting to sync');

  const warning = await askToSignOut(page);
  await expect(warning).toContainText('1 change has not been sent');
  await expect(warning).toContainText('Signing in again needs a connection');
  await button(warning, 'Keep and sign out').click();
  for (const tab of [page, second]) await expect(heading(tab, 'Sign in')).toBeVisible();

  // The browser fires no event: it never knew that the server was away.
  link.mend();
  await submitSignIn(page, bo);
  await visit(second, '/system/user');
  await expect(row(second, 'user00001')).toContainText('User 00001');
  for (const tab of [page, second]) await expectSync(tab, '1 unsent by others');
  await expect
    .poll(() => server.db.selectFrom('sessions').select('userId').execute())
    .toEqual([{ userId: bo.id }]);
  await signOut(page);
  expect(link.count(userWrite)).toBe(0);

  await submitSignIn(second, ana);
  await expectStoredUser(server, 'user00001', { nickname: 'Renamed' });
  expect(await appliedChanges(server)).toEqual(['ana PUT /user/:id']);
});

test('after a password reset, a queued edit waits for the new password, which lets every tab in', async ({
  page,
  context,
  server,
  link,
}) => {
  await server.addUsers(1);
  const ana = await server.addUser({ username: 'ana', perms: userEditor });
  await signIn(page, ana, '/system/user');
  const second = await openTab(await context.newPage(), '/system/user');
  await goOffline(page, link);
  await edit(page, 'User 00001', { Name: 'Renamed' });
  const [given, chosen] = ['given by a colleague', 'harbour lantern maple'];
  await asColleague(server, userApi.resetPassword, {
    params: { id: ana.id },
    query: {},
    body: { password: given },
  });
  await goOnline(page, link);

  await submitSignIn(page, { username: 'ana', password: given });
  for (const tab of [page, second]) await expect(heading(tab, 'Choose your password')).toBeVisible();
  await fill(page.getByRole('main'), {
    'Current password': given,
    'New password': chosen,
    'New password again': chosen,
  });
  await button(page, 'Save and continue').click();

  await expectStoredUser(server, 'user00001', { nickname: 'Renamed' });
  for (const tab of [page, second]) await expect(row(tab, 'user00001')).toContainText('Renamed');
});
