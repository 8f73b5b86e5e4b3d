import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { button, expectSync, goOffline, goOnline, row, submitSignIn, visit } from './support/screen';

const precachedFile = /icon-maskable/;

for (const { moment, request } of [
  { moment: 'before it begins', request: /workbox-window/ },
  { moment: 'at the worker', request: /sw\.js/ },
  { moment: 'halfway', request: precachedFile },
]) {
  test(`a first download of the console that is cut ${moment} is taken up again`, async ({
    page,
    link,
    admin,
  }) => {
    const caught = link.catchNext(request);
    await page.goto('/#/system/user');
    await submitSignIn(page, admin);
    await caught;
    await expect(row(page, 'admin')).toBeVisible();
    await goOffline(page, link);

    await goOnline(page, link);
    await expectSync(page, 'Synced');
    link.cut();
    await visit(page, '/system/dict');
    await expect(button(page, 'Edit Gender')).toBeVisible();
    await page.reload();
    await expect(button(page, 'Edit Gender')).toBeVisible();
  });
}

test('a first download that loses a file while the API answers is tried again', async ({
  page,
  link,
  admin,
}) => {
  const caught = link.catchNext(precachedFile);
  await page.goto('/');
  await submitSignIn(page, admin);
  (await caught).drop();

  await expectSync(page, 'Synced');
  expect(link.count(precachedFile)).toBe(2);
});
