import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { appliedChanges, expectStoredUser, storedUser, userWrite } from './support/records';
import {
  addDepartment,
  addUser,
  button,
  edit,
  expectSync,
  goOffline,
  keptOnDevice,
  openTab,
  row,
  signIn,
  startEditing,
  startNewUser,
  toast,
  visit,
} from './support/screen';

test('a change survives closing the tab at its confirmation, online and offline', async ({
  page,
  context,
  server,
  link,
  admin,
}) => {
  await server.addUsers(2);
  await signIn(page, admin, '/system/user');
  await button(await startEditing(page, 'User 00001', { Name: 'Ana' }), 'Save').click();
  await toast(page, 'Saved').or(toast(page, keptOnDevice)).waitFor();
  await page.close();

  const second = await openTab(await context.newPage(), '/system/user');
  expect(await storedUser(server, 'user00001')).toMatchObject({ nickname: 'Ana' });
  await goOffline(second, link);
  await button(await startEditing(second, 'User 00002', { Name: 'Bo' }), 'Save').click();
  await toast(second, keptOnDevice).waitFor();
  await second.close();

  const third = await context.newPage();
  await third.goto('/#/system/user');
  await expectSync(third, 'Offline · 1 unsent');
  await expect(row(third, 'user00002')).toContainText(/Bo.*Waiting to sync/);
});

for (const { moment, commits } of [
  { moment: 'before the server gets it', commits: false },
  { moment: 'after the server has committed it', commits: true },
]) {
  test(`a reload during a create, ${moment}, makes one record`, async ({ page, server, link, admin }) => {
    await signIn(page, admin, '/system/user');
    const form = await startNewUser(page, 'diego', 'Diego Rivas', 'HQ');
    const caught = link.catchNext(userWrite);
    await button(form, 'Save').click();
    const create = await caught;
    if (commits) expect((await create.reachServer()).status).toBe(200);

    page.on('dialog', (leave) => void leave.accept());
    await page.reload();
    create.drop();

    await expectSync(page, 'Synced');
    await expect(row(page, 'Diego Rivas')).toHaveCount(1);
    expect(link.count(userWrite)).toBeGreaterThan(1);
    expect(await appliedChanges(server)).toEqual(['admin POST /user']);
  });
}

test('changes that build on each other outlive the browser, and arrive in order by themselves', async ({
  profile,
  server,
  link,
  admin,
}) => {
  const before = await profile.start();
  await signIn(before, admin, '/system/dept');
  await goOffline(before, link);
  await addDepartment(before, 'Harbour crew', 'HARBOUR');
  await visit(before, '/system/user');
  await addUser(before, 'diego', 'Diego', 'Harbour crew');
  await edit(before, 'Diego', { Name: 'Diego Rivas' });
  await expectSync(before, 'Offline · 3 unsent');

  const after = await profile.start();
  await after.goto('/#/system/user');
  await expectSync(after, 'Offline · 3 unsent');
  await expect(row(after, 'Diego Rivas')).toContainText('Harbour crew');
  link.mend();

  await expectSync(after, 'Synced');
  await expectStoredUser(server, 'diego', { nickname: 'Diego Rivas', deptName: 'Harbour crew' });
  expect(await appliedChanges(server)).toEqual([
    'admin POST /dept',
    'admin POST /user',
    'admin PUT /user/:id',
  ]);
});

test('a change goes through when the browser wrongly says that it is offline', async ({
  page,
  server,
  admin,
}) => {
  await server.addUsers(1);
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: false }));
  await signIn(page, admin, '/system/user');
  await page.evaluate(() => void dispatchEvent(new Event('offline')));

  await edit(page, 'User 00001', { Name: 'Ana' });
  await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
  await expectSync(page, 'Synced');
});

test('a change is queued when the browser is online and the server is down', async ({
  page,
  server,
  admin,
}) => {
  await server.addUsers(1);
  await signIn(page, admin, '/system/user');
  const form = await startEditing(page, 'User 00001', { Name: 'Ana' });
  await server.stop();

  await button(form, 'Save').click();
  await expect(toast(page, keptOnDevice)).toBeVisible();
  await expectSync(page, 'Offline · 1 unsent');
  expect(await page.evaluate(() => navigator.onLine)).toBe(true);

  await server.listen();
  await expectSync(page, 'Synced');
  await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
});
