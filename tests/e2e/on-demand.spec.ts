import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { button, drawer, expectSync, field, openSyncPanel, signIn, submitSignIn } from './support/screen';

const menu = (page) => page.getByRole('menu');

test('menus and popovers work by keyboard, and a tap on another opens that one', async ({
  page,
  server,
  admin,
}) => {
  await server.addUsers(3);
  await signIn(page, admin, '/system/user');
  const more = button(page, 'More for User 00001');

  await more.press('ArrowUp');
  await expect(menu(page).locator('[data-highlighted]')).toHaveText('Delete');
  await page.keyboard.press('Escape');
  await expect(more).toBeFocused();
  await more.press('Enter');
  await expect(menu(page).locator('[data-highlighted]')).toHaveText('Set password');

  for (const [name, holds] of [
    ['Language', 'English'],
    ['Account', 'Sign out'],
    ['10 a page', '50 a page'],
  ]) {
    await expect(menu(page)).toBeFocused();
    await button(page, name).click();
    await expect(menu(page)).toContainText(holds);
  }
  await expect(menu(page)).toBeFocused();
  await page.keyboard.press('Escape');

  await button(page, 'Created').press('Enter');
  await expect(page.getByLabel('From', { exact: true })).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Created')).toBeFocused();

  const tabs = page.getByRole('navigation', { name: 'Open pages' });
  await tabs.getByRole('link', { name: 'Users' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Close', exact: true }).click();
  await expect(tabs.getByRole('link', { name: 'Home' })).toBeFocused();
});

test.describe('on a first visit', () => {
  test.use({ hasWorker: false });

  test('a menu that was given up on while its code was loading stays shut', async ({ page, admin }) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route('**/overlays-*.js', (route) => held.then(() => route.continue()));
    await page.goto('/#/system/user');
    await submitSignIn(page, admin);

    await button(page, 'Columns').click();
    await page.keyboard.press('Escape');
    release();
    await expectSync(page, 'Synced');
    await expect(button(page, 'Columns')).toHaveAttribute('aria-expanded', 'false');
  });

  test('"Synced" waits for the parts that open on demand, even if one is lost at first', async ({
    page,
    link,
    admin,
  }) => {
    await page.route('**/sync-panel-*.js', (route) => route.abort(), { times: 1 });
    await signIn(page, admin, '/system/user');
    link.cut();
    await expect(await openSyncPanel(page)).toBeVisible();
    await page.keyboard.press('Escape');
    await button(page, 'Add user').click();
    await expect(field(drawer(page, 'Add user'), 'Username')).toBeFocused();
  });

  test('a script that arrives after the time for the first calls still gets their answers', async ({
    page,
    server,
  }) => {
    const { accessToken, refreshToken } = await server.signIn();
    await page.addInitScript(`
      Object.assign(localStorage, { access_token: '${accessToken}', refresh_token: '${refreshToken}' });
      const patience = new AbortController();
      AbortSignal.timeout = () => patience.signal;
      globalThis.runOutOfTime = () => Promise.all(headStart.map((call) => call.response)).then(() => patience.abort());
    `);
    await page.route('**/console-*.js', (route) =>
      page.evaluate('runOutOfTime()').then(() => route.continue()),
    );
    await page.goto('/#/system/user', { waitUntil: 'commit' });
    await expect(button(page, 'Edit Admin')).toBeVisible();
  });
});
