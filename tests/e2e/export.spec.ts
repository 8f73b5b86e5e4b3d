import { readFile } from 'node:fs/promises';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { button, expectSync, goOffline, row, signIn, toast } from './support/screen';

async function exportCsv(page) {
  await button(page, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: 'CSV' }).click(),
  ]);
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), 'utf8') };
}

test('after a start with no network, a list exports the same bytes as the server gave', async ({
  page,
  link,
  admin,
}) => {
  await signIn(page, admin, '/system/user');
  const fromServer = await exportCsv(page);
  expect(fromServer.text).toMatch(/^\uFEFF"Username",.*\r\n"admin",/);

  await expect(() => expectSync(page, 'Synced')).toPass();
  link.cut();
  await page.reload();
  await expect(row(page, 'Admin')).toBeVisible();
  await goOffline(page, link);
  expect(await exportCsv(page)).toEqual(fromServer);
  await expect(toast(page, 'Exported from this device, as of its last sync')).toBeVisible();
});
