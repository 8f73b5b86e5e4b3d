import { expect } from '@playwright/test';
import { imageApi } from '#contract/images';
import { noticeApi } from '#contract/notices';
import { expectImageStored } from './support/device';
import { test } from './support/fixtures';
import { asColleague } from './support/records';
import {
  button,
  chooseFor,
  drawer,
  expectLive,
  expectSync,
  field,
  goOffline,
  goOnline,
  heading,
  row,
  save,
  signIn,
  toast,
  visit,
} from './support/screen';

const bell = (page) => page.getByRole('banner').getByRole('button', { name: /^Notices/ });
const expectUnread = (page, count) =>
  expect(bell(page)).toHaveAccessibleName(count ? `Notices, ${count} unread` : 'Notices');

async function publish(server, title, content = `<p>${title}</p>`) {
  const { id } = await asColleague(server, noticeApi.create, { body: { title, content, type: 1 } });
  await asColleague(server, noticeApi.publish, { params: { id } });
  return id;
}

async function confirm(page, title, action) {
  await chooseFor(page, title, action);
  await button(page.getByRole('alertdialog'), action).click();
}

/** A photo as large as a phone takes it. */
async function photo(page) {
  const bytes = await page.evaluate(async () => {
    const canvas = new OffscreenCanvas(4000, 3000);
    canvas.getContext('2d').fillRect(0, 0, 2000, 3000);
    return [...new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer())];
  });
  return { name: 'gate.jpg', mimeType: 'image/jpeg', buffer: Buffer.from(bytes) };
}

test('a notice is written, reaches its chosen reader live, shows as read, and is taken back', async ({
  page,
  otherBrowser,
  server,
  admin,
}) => {
  await server.addUsers(300);
  await otherBrowser.addInitScript(() => {
    navigator.setAppBadge = async (count) => void (window.appBadge = count);
  });
  await signIn(otherBrowser, await server.addUser({ username: 'fielder' }));
  await expectLive(otherBrowser);
  await signIn(page, admin, '/system/notice');

  await button(page, 'Add notice').first().click();
  const form = drawer(page, 'Add notice');
  await field(form, 'Title').fill('Gate 4 is closed');
  await field(form, 'Text').pressSequentially('## Until Friday\n- Use <gate 2>\n\n');
  await form.locator('input[type=file]').setInputFiles(await photo(page));
  await expect(field(form, 'Text').locator('img[src^="blob:"]')).toBeVisible();
  await form.getByText('Departments, roles or users').click();
  await form.getByRole('combobox', { name: 'Chosen users' }).fill('FIELD');
  await form.getByRole('option', { name: 'fielder' }).click();
  await save(form);
  await expect(row(page, 'Gate 4')).toContainText('Draft');
  await expectUnread(otherBrowser, 0);

  await chooseFor(page, 'Gate 4 is closed', 'Publish');
  await expect(page.getByRole('alertdialog')).toContainText('To: 1 chosen user.');
  await button(page.getByRole('alertdialog'), 'Publish').click();
  await expect(toast(otherBrowser, 'New notice: Gate 4 is closed')).toBeVisible();
  await expectUnread(otherBrowser, 1);
  await expect.poll(() => otherBrowser.evaluate(() => window.appBadge)).toBe(1);
  await expectUnread(page, 0);

  await bell(otherBrowser).click();
  await otherBrowser
    .getByRole('dialog')
    .getByRole('link', { name: /Gate 4/ })
    .click();
  const notice = drawer(otherBrowser, 'Gate 4 is closed');
  await expect(heading(notice, 'Until Friday')).toBeVisible();
  await expect(notice.getByRole('listitem')).toHaveText('Use <gate 2>');
  await expect(notice.locator('img')).toHaveJSProperty('naturalWidth', 1600);
  await otherBrowser.keyboard.press('Escape');
  await expectUnread(otherBrowser, 0);
  await expectSync(otherBrowser, 'Synced');

  await chooseFor(page, 'Gate 4 is closed', 'Readers');
  await button(page, 'Opened (1)').click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toContainText('fielder');
  // A menu inside a drawer.
  await button(page, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: /CSV/ }).click(),
  ]);
  expect(download.suggestedFilename()).toMatch(/^Readers-.*\.csv$/);
  await button(page.getByRole('dialog'), 'Close').click();

  await confirm(page, 'Gate 4 is closed', 'Revoke');
  await expect(row(page, 'Gate 4')).toContainText('Revoked');
  await expect(otherBrowser.getByText('No notices', { exact: true })).toBeVisible();
});

test('a new notice opens from its notification, and says so when it is revoked', async ({ page, server }) => {
  await signIn(page, await server.addUser({ username: 'fielder' }));
  await expectLive(page);
  const id = await publish(server, 'Gate 4', '<p>Use gate 2</p>');

  const note = page.locator('[data-toasts]').getByRole('status');
  await note.getByRole('link', { name: 'Open' }).hover();
  const [above, below] = [await bell(page).boundingBox(), await note.boundingBox()];
  expect(below.y).toBeGreaterThanOrEqual(above.y + above.height);
  await note.getByRole('link', { name: 'Open' }).click();
  const notice = drawer(page, 'Gate 4');
  await expect(notice).toContainText('Use gate 2');

  await asColleague(server, noticeApi.revoke, { params: { id } });
  await expect(notice.getByRole('alert')).toContainText('has been revoked');
  await expect(notice).not.toContainText('Use gate 2');
  await page.keyboard.press('Escape');

  // A notification gives way to what the header opens, and the bell's list takes its place.
  await button(page, 'Account').click();
  await publish(server, 'Gate 5');
  await note.getByRole('link', { name: 'Open' }).hover();
  const [menu, moved] = [await page.getByRole('menu').boundingBox(), await note.boundingBox()];
  expect(moved.y).toBeGreaterThan(menu.y + menu.height);
  await bell(page).click();
  await expect(page.getByRole('dialog').getByRole('link', { name: /Gate 5/ })).toBeVisible();
  expect(await note.count()).toBe(0);
});

test('a notice and its image can be read offline though never opened, and the mark is sent later', async ({
  page,
  server,
  link,
}) => {
  const reader = await server.addUser({ username: 'fielder' });
  const { buffer, name } = await photo(page);
  const { url } = await asColleague(server, imageApi.upload, { file: new File([buffer], name) });
  const id = await publish(server, 'Site map', `<p>North is up.</p><img src="${url}" alt="The map">`);
  await signIn(page, reader);
  await expectImageStored(page);

  await goOffline(page, link);
  await page.reload();
  await visit(page, '/my-notice');
  await button(page, 'Site map').click();
  const notice = drawer(page, 'Site map');
  await expect(notice).toContainText('North is up.');
  await expect(notice.getByRole('img', { name: 'The map' })).toHaveJSProperty('naturalWidth', 4000);
  await expectSync(page, 'Offline · 1 unsent');

  await goOnline(page, link);
  await expectSync(page, 'Synced');
  expect(await asColleague(server, noticeApi.readers, { params: { id } })).toMatchObject({ read: 1 });
});

test('marking all read offline covers neither a newer notice nor one published again', async ({
  page,
  server,
  link,
}) => {
  const reader = await server.addUser({ username: 'fielder' });
  await publish(server, 'Received');
  const id = await publish(server, 'Corrected');
  await signIn(page, reader, '/my-notice');
  await expectUnread(page, 2);

  await goOffline(page, link);
  await publish(server, 'Newer');
  await asColleague(server, noticeApi.revoke, { params: { id } });
  await asColleague(server, noticeApi.publish, { params: { id } });
  await button(page, 'Mark all read').click();
  await expectUnread(page, 0);

  await goOnline(page, link);
  await expectSync(page, 'Synced');
  await expectUnread(page, 2);
  await expect(row(page, 'Received')).not.toContainText('Unread');
  await expect(row(page, 'Corrected')).toContainText('Unread');
  await expect(row(page, 'Newer')).toContainText('Unread');
});

test('a notice to acknowledge shows above the form that fills a phone', async ({ page, server, admin }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await signIn(page, admin, '/system/notice');
  await button(page, 'Add notice').first().click();
  const form = drawer(page, 'Add notice');
  await expect(form).toBeVisible();

  const body = { title: 'Stop work', content: '<p>Gas</p>', type: 1, requiresAck: 1 };
  await asColleague(server, noticeApi.publish, {
    params: await asColleague(server, noticeApi.create, { body }),
  });
  const strip = page.locator('[data-above-dialogs]');
  await expect(strip).toContainText('Stop work');
  await expect(strip).toBeVisible();
  const { height } = await strip.boundingBox();
  expect(await form.boundingBox()).toMatchObject({ y: height, height: 800 - height });

  await button(form, 'Close').click();
  await expect(strip).toBeHidden();
  await page.getByRole('link', { name: 'Read', exact: true }).click();
  await expect(button(drawer(page, 'Stop work'), 'Acknowledge')).toBeVisible();
  await expect(strip).toBeHidden();
});
