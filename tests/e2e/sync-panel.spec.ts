import { json } from 'node:stream/consumers';
import { expect, type Locator, type Page } from '@playwright/test';
import { userApi } from '#contract/users';
import { test } from './support/fixtures';
import {
  appliedChanges,
  asColleague,
  changeUser,
  expectStoredUser,
  storedUser,
  userEditor,
  userWrite,
} from './support/records';
import {
  addUser,
  button,
  chooseFor,
  drawer,
  edit,
  expectSync,
  field,
  goOffline,
  goOnline,
  heading,
  openSyncPanel,
  row,
  save,
  signIn,
} from './support/screen';

const card = (panel: Locator, headline: string) =>
  panel.getByRole('listitem').filter({ has: heading(panel.page(), headline) });

async function downloadUnsent(page: Page) {
  const download = page.waitForEvent('download');
  await button(page, 'Download unsent changes').click();
  return json(await (await download).createReadStream());
}

test.describe('of five queued changes, the second is refused and the third depends on it', () => {
  let rivalId: string;
  let panel: Locator;

  test.beforeEach(async ({ page, server, link, admin }) => {
    await server.addUsers(3);
    await signIn(page, admin, '/system/user');
    await goOffline(page, link);
    await edit(page, 'User 00001', { Name: 'Ana' });
    await addUser(page, 'diego', 'Diego', 'HQ');
    await edit(page, 'Diego', { Name: 'Diego Rivas' });
    await edit(page, 'User 00002', { Name: 'Bo' });
    await edit(page, 'User 00003', { Name: 'Cy' });
    rivalId = (await server.addUser({ username: 'diego' })).id;
    await goOnline(page, link);
    await expectStoredUser(server, 'user00003', { nickname: 'Cy' });
    await expectSync(page, '1 needs you');
    panel = await openSyncPanel(page);
  });

  test('the others apply, the two have one card, and a fix sends both', async ({ page, server }) => {
    expect(await appliedChanges(server)).toEqual(Array(3).fill('admin PUT /user/:id'));
    await expect(card(panel, 'Add user Diego Rivas')).toContainText(/already|taken/);
    await expect(panel.getByRole('heading', { level: 4 })).toHaveCount(1);

    await button(panel, 'Fix').click();
    const form = drawer(page, 'Add user');
    await expect(field(form, 'Name')).toHaveValue('Diego Rivas');
    await expect(field(form, 'Username')).toHaveAttribute('aria-invalid', 'true');
    await field(form, 'Username').fill('drivas');
    await save(form);

    await expectSync(page, 'Synced');
    expect(await storedUser(server, 'drivas')).toMatchObject({ nickname: 'Diego Rivas' });
  });

  test('a retry sends both once the cause has gone', async ({ page, server }) => {
    await asColleague(server, userApi.remove, { params: { ids: rivalId }, body: {} });
    await button(panel, 'Retry').click();

    await expectSync(page, 'Synced');
    expect(await storedUser(server, 'diego')).toMatchObject({ nickname: 'Diego Rivas' });
  });

  test('discarding asks first, and drops both', async ({ page, server }) => {
    await button(panel, 'Discard').click();
    const question = page.getByRole('alertdialog');
    await expect(question).toContainText('Add user Diego Rivas');
    await button(question, 'Discard').click();

    await expectSync(page, 'Synced');
    await button(panel, 'Close').click();
    await expect(row(page, 'diego')).toHaveCount(1);
    expect(await storedUser(server, 'diego')).toMatchObject({ id: rivalId, nickname: 'diego' });
  });
});

test('a conflict is settled field by field', async ({ page, server, link, admin }) => {
  const [id = ''] = await server.addUsers(1);
  await signIn(page, admin, '/system/user');
  await goOffline(page, link);
  await edit(page, 'User 00001', { Name: 'Ana', Mobile: '5550001', Email: 'ana@example.com' });
  await changeUser(server, id, { nickname: 'Anna', mobile: '5550002', gender: 2 });
  await goOnline(page, link);

  await expectSync(page, '1 needs you');
  expect(await storedUser(server, 'user00001')).toMatchObject({ email: 'user00001@example.com' });
  const panel = await openSyncPanel(page);
  await expect(panel.getByRole('group')).toHaveCount(2);
  await expect(panel.getByRole('radio', { checked: true })).toHaveCount(0);
  await panel.getByRole('radio', { name: 'Yours Ana' }).check();
  await panel.getByRole('radio', { name: 'Theirs 5550002' }).check();
  await button(panel, 'Apply').click();

  await expectSync(page, 'Synced');
  expect(await storedUser(server, 'user00001')).toMatchObject({
    nickname: 'Ana',
    mobile: '5550002',
    email: 'ana@example.com',
    gender: 2,
  });
});

/** Two presses on one spot, the second after the first has moved the rows. No time passes for the page between them. */
async function doubleClick(control: Locator) {
  await control.hover();
  const { mouse, clock } = control.page();
  await clock.pauseAt((await control.page().evaluate(() => Date.now())) + 5000);
  const pressed = await control.elementHandle();
  await mouse.down();
  await mouse.up();
  await pressed?.waitForElementState('hidden');
  await mouse.down();
  await mouse.up();
  await clock.resume();
}

test('a double click acts on one card', async ({ page, server, link, admin }) => {
  const ids = await server.addUsers(5);
  await page.clock.install();
  await signIn(page, admin, '/system/user');
  await goOffline(page, link);
  for (const number of [1, 2]) {
    await chooseFor(page, `User 0000${number}`, 'Delete');
    await button(page.getByRole('alertdialog'), 'Delete').click();
  }
  for (const number of [3, 4, 5]) await edit(page, `User 0000${number}`, { Name: `Mine ${number}` });
  for (const id of ids) await changeUser(server, id, { nickname: 'Theirs' });

  const panel = await openSyncPanel(page);
  await doubleClick(button(panel, 'Undo: Edit user Mine 3'));
  await expectSync(page, 'Offline · 4 unsent');
  await goOnline(page, link);
  await expectSync(page, '4 need you');

  await doubleClick(button(panel, 'Delete anyway').first());
  await expectSync(page, '3 need you');
  await button(panel, 'Keep it').click();
  for (const name of ['Yours Mine 4', 'Yours Mine 5']) await panel.getByRole('radio', { name }).check();
  await doubleClick(button(panel, 'Apply').first());
  await expectStoredUser(server, 'user00004', { nickname: 'Mine 4' });
  await expectSync(page, '1 needs you');

  expect(await storedUser(server, 'user00001')).toBeUndefined();
  for (const username of ['user00002', 'user00005'])
    expect(await storedUser(server, username)).toMatchObject({ nickname: 'Theirs' });
});

test('unsent changes can be downloaded, and one undone', async ({ page, server, link, admin }) => {
  await server.addUsers(2);
  await signIn(page, admin, '/system/user');
  await goOffline(page, link);
  await edit(page, 'User 00001', { Name: 'Ana' });
  await edit(page, 'User 00002', { Name: '王波' });

  const panel = await openSyncPanel(page);
  await expect(card(panel, 'Edit user Ana')).toContainText('Name: User 00001 → Ana');
  expect(await downloadUnsent(page)).toMatchObject({
    changes: [{ set: { nickname: 'Ana' } }, { set: { nickname: '王波' } }],
  });
  // A start does not spend a change on finding out that the server is still away.
  await page.reload();
  await expectSync(page, 'Offline · 2 unsent');
  await openSyncPanel(page);
  await button(panel, 'Undo: Edit user Ana').click();
  await expectSync(page, 'Offline · 1 unsent');
  await button(panel, 'Close').click();
  await expect(row(page, 'user00001')).toContainText('User 00001');

  await goOnline(page, link);
  await expectSync(page, 'Synced');
  expect(await appliedChanges(server)).toHaveLength(1);
  expect(await storedUser(server, 'user00002')).toMatchObject({ nickname: '王波' });
});

test('a change that has been sent cannot be undone while its answer is awaited', async ({
  page,
  server,
  link,
  admin,
}) => {
  await server.addUsers(1);
  await signIn(page, admin, '/system/user');
  const caught = link.catchNext(userWrite);
  await edit(page, 'User 00001', { Name: 'Ana' });

  await expectSync(page, 'Syncing');
  const waiting = card(await openSyncPanel(page), 'Edit user Ana');
  await expect(waiting).toContainText('Sent, and waiting for an answer');
  await expect(waiting.getByRole('button')).toHaveCount(0);
  await (await caught).pass();
  await expectSync(page, 'Synced');
});

test.describe('a queued edit stays readable, with the reason, when meanwhile', () => {
  let editor: { id: string; roleId: string; username: string; password: string };
  let editedId: string;

  test.beforeEach(async ({ page, server, link }) => {
    [editedId = ''] = await server.addUsers(1);
    editor = await server.addUser({ username: 'editor', perms: userEditor });
    await signIn(page, editor, '/system/user');
    await goOffline(page, link);
    await edit(page, 'User 00001', { Name: 'Ana' });
  });

  async function expectRefused(page: Page, reason: RegExp) {
    await expectSync(page, '1 needs you');
    const refused = card(await openSyncPanel(page), 'Edit user Ana');
    await expect(refused).toContainText(reason);
    await expect(refused).toContainText('Name: User 00001 → Ana');
    await expect(refused.getByRole('button')).toHaveText(['Discard', 'Retry']);
  }

  test('every permission is removed', async ({ page, server, link }) => {
    await server.setPerms(editor.roleId, []);
    await goOnline(page, link);

    await expectRefused(page, /permission/);
    expect(await appliedChanges(server)).toEqual([]);
  });

  test('the record is deleted', async ({ page, server, link }) => {
    await asColleague(server, userApi.remove, { params: { ids: editedId }, body: {} });
    await goOnline(page, link);

    await expectRefused(page, /exist|deleted/);
    expect(await storedUser(server, 'user00001')).toBeUndefined();
  });

  test('the account is disabled', async ({ page, server, link }) => {
    await changeUser(server, editor.id, { status: 0 });
    await goOnline(page, link);

    await expect(heading(page, '1 change was not sent, because your session ended.')).toBeVisible();
    expect(await downloadUnsent(page)).toMatchObject({ changes: [{ set: { nickname: 'Ana' } }] });
    expect(await storedUser(server, 'user00001')).toMatchObject({ nickname: 'User 00001' });
  });
});
