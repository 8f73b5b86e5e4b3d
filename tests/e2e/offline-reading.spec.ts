import { expect, type Page } from '@playwright/test';
import { test } from './support/fixtures';
import { expectStoredUser } from './support/records';
import {
  button,
  edit,
  expectSync,
  goOffline,
  goOnline,
  heading,
  openSyncPanel,
  signIn,
  submitSignIn,
  visit,
  wake,
} from './support/screen';

test('10,000 users are searched, sorted, paged and edited offline, on a page never opened', async ({
  page,
  server,
  link,
  admin,
}) => {
  test.slow();
  await server.addUsers(10_000);
  await page.goto('/');
  await submitSignIn(page, admin);
  await expect(() => expectSync(page, 'Synced')).toPass();
  link.cut();
  await page.reload();
  await page.getByRole('list', { name: 'System' }).getByRole('link', { name: 'Users' }).click();

  const pager = page.getByRole('navigation', { name: 'Pages', exact: true });
  const firstRow = page.getByRole('row').nth(1);
  await expect(pager).toContainText('1–10 of 10,001');
  await page.getByRole('searchbox', { name: 'Name, username or mobile' }).fill('USER 077');
  await expect(pager).toContainText('1–10 of 100');
  await button(page.getByRole('table'), 'Mobile').click();
  await expect(firstRow).toContainText('User 07700');
  await button(page.getByRole('table'), 'Mobile').click();
  await expect(firstRow).toContainText('User 07799');
  await button(pager, 'Next page').click();
  await expect(firstRow).toContainText('User 07789');

  await edit(page, 'User 07789', { Name: 'User 07789, retired' });
  await expect(firstRow).toContainText(/retired.*Waiting to sync/);
  await goOnline(page, link);
  await expectStoredUser(server, 'user07789', { nickname: 'User 07789, retired' });
  await expect(firstRow).not.toContainText('Waiting to sync');
});

test('what needs a connection is disabled offline, and says why', async ({ page, server, link, admin }) => {
  await server.addUsers(1);
  await signIn(page, admin, '/system/menu');
  await goOffline(page, link);
  await expect(button(page, 'Add menu')).toBeDisabled();
  await expect(button(page, 'Add menu')).toHaveAccessibleDescription('Needs a connection');

  await visit(page, '/system/user');
  await button(page, 'More for User 00001').click();
  const setPassword = page.getByRole('menuitem', { name: 'Set password' });
  await expect(setPassword).toBeDisabled();
  await expect(setPassword).toContainText('Needs a connection');
  await expect(page.getByRole('menuitem', { name: 'Delete' })).toBeEnabled();

  await goOnline(page, link);
  await expect(setPassword).toBeEnabled();
});

test.describe('the pill', () => {
  for (const { part, request, line } of [
    { part: 'the console', request: /icon-maskable/, line: 'The console itself' },
    { part: 'a collection', request: /sync\/users/, line: 'Users' },
  ]) {
    test(`says preparing until ${part} is whole on the device`, async ({ page, link, admin }) => {
      const caught = link.catchNext(request);
      await page.goto('/');
      await submitSignIn(page, admin);
      const download = await caught;

      const lines = (await openSyncPanel(page)).getByRole('listitem');
      await expect(lines.filter({ hasText: 'Not complete yet' })).toHaveText([new RegExp(`^${line}`)]);
      await expectSync(page, 'Preparing for offline');
      await download.pass();
      await expectSync(page, 'Synced');
    });
  }

  test('says not up to date while the server fails to sync', async ({ page, link, admin }) => {
    await signIn(page, admin);
    const body = JSON.stringify({ code: 'B0001', msg: 'System error' });
    const stop = link.intercept(/sync\/users/, ({ answer }) => answer({ status: 500, body }));
    await wake(page);
    await expectSync(page, 'Not up to date');

    stop();
    await button(await openSyncPanel(page), 'Try now').click();
    await expectSync(page, 'Synced');
  });
});

test.describe('a reload keeps the page and its query, with no flash of "not found"', () => {
  const routeList = /menus\/routes/;

  test.beforeEach(async ({ page, admin }) => {
    await page.addInitScript(() =>
      new MutationObserver(() => {
        if (document.body?.textContent.includes('Page not found')) throw new Error('"Not found" was shown');
      }).observe(document, { childList: true, subtree: true }),
    );
    await signIn(page, admin);
  });

  async function reloadEveryPage(page: Page) {
    const menuPages = await page
      .getByRole('list', { name: 'System' })
      .getByRole('link')
      .evaluateAll((links: HTMLAnchorElement[]) =>
        links.map(({ hash, textContent }) => ({ title: textContent, address: `${hash}?keywords=007` })),
      );
    expect(menuPages.length).toBeGreaterThan(5);
    const hidden = {
      title: 'Gender',
      address: '#/system/dict-item?dictCode=gender&title=Gender&keywords=007',
    };

    for (const { title, address } of [...menuPages, hidden]) {
      await page.goto(`/${address}`);
      await page.reload();
      await expect(page.getByRole('heading', { level: 1 })).toHaveText(title);
      await expect(page.locator('[type=search][value="007"]')).toBeVisible();
      await expect(page).toHaveURL(`/${address}`);
    }
  }

  test('while the list of routes is late', async ({ page, link }) => {
    link.intercept(routeList, ({ pass }) => setTimeout(() => void pass(), 3000));
    await reloadEveryPage(page);
  });

  test('offline', async ({ page, link }) => {
    link.cut();
    await reloadEveryPage(page);
  });

  test('when only the late list of routes has the page', async ({ page, server, link }) => {
    await page.goto('about:blank');
    await server.addMenu({
      name: 'Crew',
      routeName: 'Crew',
      routePath: '/crew',
      component: 'system/user/index',
    });
    link.intercept(routeList, ({ pass }) => setTimeout(() => void pass(), 3000));

    await page.goto('/#/crew?keywords=007');
    await expect(heading(page, 'Crew')).toBeVisible();
    await expect(page).toHaveURL('/#/crew?keywords=007');
  });
});
