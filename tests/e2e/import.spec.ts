import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { cellsIn, csv, sample, samplePath, staffLines, xlsx } from '../support/rosters';
import { test } from './support/fixtures';
import { storedUser } from './support/records';
import {
  button,
  drawer,
  field,
  goOffline,
  heading,
  row,
  signIn,
  submitSignIn,
  visit,
} from './support/screen';

test.use({ hasWorker: false });

async function downloadBy(page, control) {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return new File([await readFile(await download.path())], download.suggestedFilename());
}

async function exportAs(page, format) {
  await button(page, 'Export').click();
  return downloadBy(page, page.getByRole('menuitem', { name: format }));
}

async function openImport(page) {
  await button(page, 'Import').click();
  return drawer(page, 'Import users');
}

const choose = async (dialog, file) =>
  dialog
    .locator('input[type=file]')
    .setInputFiles({ name: file.name, mimeType: '', buffer: Buffer.from(await file.arrayBuffer()) });

/** New, changed, unchanged and bad rows, in the preview or the result. */
const expectCounts = (dialog, ...counts) =>
  expect(dialog.locator('dd, [role=radiogroup] label > :last-child')).toHaveText(
    counts.map((count) => count.toLocaleString('en')),
  );

const listed = (dialog, list, text) =>
  dialog.getByRole('list', { name: list }).getByRole('listitem').filter({ hasText: text });

async function pick(dialog, name, option) {
  await dialog.getByRole('combobox', { name }).click();
  await dialog.getByRole('option', { name: option, exact: true }).click();
}

async function expectAccessible(page) {
  await page.evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([]);
}

test('a roster goes from its preview to a first sign-in', async ({ page, otherBrowser, server, admin }) => {
  await signIn(page, admin, '/system/user');
  const dialog = await openImport(page);
  const template = await downloadBy(page, button(dialog, 'Download the template'));
  expect((await cellsIn(template))[0]).toContain('Username');

  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    dialog.locator('input[type=file]').press('Enter'),
  ]);
  await chooser.setFiles(samplePath('mistakes.csv'));
  await expectCounts(dialog, 2, 0, 0, 5);
  await expect(listed(dialog, 'Bad rows', 'PILOT')).toHaveText(/^Row 5.*Roles: There is no role “PILOT”$/);
  await expectAccessible(page);
  expect(await storedUser(server, 'aokafor')).toBeUndefined();

  await button(dialog, 'Import 2 rows').press('Enter');
  await heading(dialog, 'The import is finished').waitFor();
  const toFix = await cellsIn(await downloadBy(page, button(dialog, 'Download to fix')));
  expect(toFix.map(([username]) => username)).toEqual([
    'Username',
    'AOkafor',
    'bmail',
    'brole',
    'bdept',
    'bphone',
  ]);

  await choose(dialog, csv('Username,Name,Roles,Department', 'brole,Fixed Role,Staff,HQ'));
  await button(dialog, 'Import 1 row').click();
  await heading(dialog, 'The import is finished').waitFor();

  await button(dialog, 'Issue temporary passwords').click();
  const sheet = drawer(page, 'Temporary passwords');
  await button(sheet, 'Issue 3 passwords').click();
  const password = await sheet
    .getByRole('listitem')
    .filter({ hasText: 'aokafor' })
    .locator('code')
    .last()
    .innerText();
  await expectAccessible(page);

  await page.emulateMedia({ media: 'print' });
  const paper = await page.locator('body').innerText();
  expect(paper).toMatch(new RegExp(`^Outpost\\s陈思远.*Amara Okafor.*${password}`, 's'));
  expect(paper).not.toMatch(/Print|Users/);
  await page.emulateMedia({ media: 'screen' });

  await page.keyboard.press('Escape');
  await button(page, 'Yes, discard the sheet').click();
  await expect(row(page, 'aokafor')).toContainText('Amara Okafor');
  expect(await page.content()).not.toContain(password);
  const onDevice = await page.context().storageState({ indexedDB: true });
  const onServer = await Promise.all(
    ['auditLog', 'receipts', 'users'].map((table) => server.db.selectFrom(table).selectAll().execute()),
  );
  expect(JSON.stringify([onDevice, onServer])).not.toContain(password);

  await otherBrowser.goto('/');
  await submitSignIn(otherBrowser, { username: 'aokafor', password });
  await expect(field(otherBrowser, 'New password')).toBeVisible();
});

test('another system’s export is imported with a default role, which is remembered', async ({
  page,
  server,
  admin,
}) => {
  await signIn(page, admin, '/system/user');
  let dialog = await openImport(page);
  await choose(dialog, sample('ruoyi-export.csv'));
  await expectCounts(dialog, 0, 0, 0, 2);
  await expect(dialog.getByRole('combobox', { name: '登录名称' })).toHaveValue('Username');
  await expect(dialog.getByRole('group', { name: 'Roles' })).toContainText('2 rows have none');
  await expectAccessible(page);

  await dialog.getByRole('checkbox', { name: 'Staff' }).press('Space');
  await expect(listed(dialog, 'New', 'zhaolei')).toContainText('Status: Disabled');
  await button(dialog, 'Import 2 rows').click();
  await heading(dialog, 'The import is finished').waitFor();
  expect(await storedUser(server, 'zhaolei')).toMatchObject({ status: 0, mobile: '13800000002' });

  await page.reload();
  dialog = await openImport(page);
  const next = (await sample('ruoyi-export.csv').text()).replace('chenjing,', 'chenjing2,');
  await choose(dialog, new File([next], 'next.csv'));
  await expectCounts(dialog, 1, 0, 1, 0);
  await expect(button(dialog, 'Back to the guesses')).toBeVisible();
});

test('a workbook’s sheet is chosen, and its unknown departments are created, on a phone', async ({
  page,
  admin,
}) => {
  await signIn(page, admin, '/system/user');
  const dialog = await openImport(page);
  await page.setViewportSize({ width: 360, height: 740 });
  const header = ['Username', 'Name', 'Roles', 'Department'];
  const people = ['Field depot', 'Field depot', 'Harbour / Quay'].map((place, at) => [
    `crew${at}`,
    `Crew ${at}`,
    'STAFF',
    place,
  ]);
  await choose(dialog, await xlsx([header, ['left', 'Left', 'STAFF', 'HQ']], [header, ...people]));
  await dialog.getByRole('radio', { name: 'Sheet 2' }).check();
  await expect(dialog.getByRole('region', { name: 'Unknown values' })).toContainText('Field depot: 2 rows');

  await button(dialog, 'Create all 2').click();
  await expect(dialog).toContainText('3 new departments');
  await expectAccessible(page);
  await button(dialog, 'Import 3 rows').click();
  await heading(dialog, 'The import is finished').waitFor();
  await page.keyboard.press('Escape');
  await visit(page, '/system/dept?keywords=Quay');
  await expect(page.getByRole('main').getByText('Quay', { exact: true })).toBeVisible();
});

test('a column’s choice outlasts a look at another sheet', async ({ page, admin }) => {
  await signIn(page, admin, '/system/user');
  const dialog = await openImport(page);
  const sheetWith = (heading) => [
    ['Username', 'Name', heading],
    ['kim', 'Kim', '13800000002'],
  ];
  await choose(dialog, await xlsx(sheetWith('Pager'), sheetWith('Peg')));
  await dialog.getByRole('radio', { name: 'Sheet 1' }).check();
  await pick(dialog, 'Pager', 'Mobile');
  await dialog.getByRole('radio', { name: 'Sheet 2' }).check();
  await expect(dialog.getByRole('combobox', { name: 'Peg' })).toHaveValue('Leave out');
  await dialog.getByRole('radio', { name: 'Sheet 1' }).check();
  await expect(dialog.getByRole('combobox', { name: 'Pager' })).toHaveValue('Mobile');
});

test('a dropped GBK file is refused until its encoding is chosen', async ({ page, admin }) => {
  await signIn(page, admin, '/system/user');
  const dialog = await openImport(page);
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], '名单.csv'));
      return transfer;
    },
    [...new Uint8Array(await sample('excel-gbk.csv').arrayBuffer())],
  );
  await dialog.getByText('Drop a file here').dispatchEvent('drop', { dataTransfer });

  await expect(dialog.getByRole('alert')).toContainText('not UTF-8');
  await expect(button(dialog, 'Import')).toBeDisabled();
  await pick(dialog, 'Encoding', 'GBK / GB18030');
  await expect(listed(dialog, 'New', '00123')).toContainText('José Núñez');

  await choose(dialog, sample('clean.csv'));
  await expect(dialog.getByRole('combobox', { name: 'Encoding' })).toHaveValue('UTF-8');
  await choose(dialog, new File([new Uint8Array(10_000_001)], 'huge.csv'));
  await expect(dialog.getByRole('alert')).toContainText('larger than 10 MB');
});

test('an export follows the filters, and its edits come back only on request', async ({
  page,
  server,
  admin,
}) => {
  await server.addUsers(12, (number) => ({ status: number > 1 ? 0 : 1 }));
  await signIn(page, admin, '/system/user?status=0');
  expect(await cellsIn(await exportAs(page, 'xlsx'))).toHaveLength(12);
  const text = await (await exportAs(page, 'CSV')).text();

  const dialog = await openImport(page);
  await choose(dialog, new File([text.replace('User 00012', 'Renamed')], 'edited.csv'));
  await expectCounts(dialog, 0, 0, 10, 1);
  await dialog.getByRole('checkbox', { name: 'Update records that already exist' }).check();
  await expectCounts(dialog, 0, 1, 10, 0);
  await button(dialog, 'Import 1 row').click();
  await heading(dialog, 'The import is finished').waitFor();
  await page.keyboard.press('Escape');
  await expect(row(page, 'user00012')).toContainText('Renamed');

  await visit(page, '/system/log?keywords=Renamed');
  await row(page, 'Import user Renamed').waitFor();
  const [, ...entries] = await cellsIn(await exportAs(page, 'xlsx'));
  expect(entries).toEqual([expect.arrayContaining(['Name: User 00012 → Renamed'])]);
});

test('an import whose answer is lost still reports how it ended', async ({ page, admin }) => {
  await signIn(page, admin, '/system/user');
  const dialog = await openImport(page);
  await choose(dialog, new File([[...staffLines(1200), 'bad,,,'].join('\n')], 'many.csv'));
  await expectCounts(dialog, 1200, 0, 0, 1);

  // As a proxy does that has waited too long.
  await page.evaluate(() => {
    Object.defineProperty(XMLHttpRequest.prototype, 'responseText', { value: '<h1>Gateway Timeout</h1>' });
  });
  await button(dialog, 'Import 1,200 rows').click();
  await heading(dialog, 'The import is finished').waitFor();
  await expectCounts(dialog, 1200, 0, 0, 1);
  expect(await cellsIn(await downloadBy(page, button(dialog, 'Download to fix')))).toHaveLength(2);
});

test('offline, import and passwords are disabled and say why', async ({ page, link, admin }) => {
  await signIn(page, admin, '/system/user');
  await page.getByRole('checkbox', { name: 'Select Admin' }).check();
  await goOffline(page, link);
  for (const name of ['Import', 'Temporary passwords']) {
    await expect(button(page, name)).toBeDisabled();
    await expect(button(page, name)).toHaveAccessibleDescription('Needs a connection');
  }
});
