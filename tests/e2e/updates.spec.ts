import { expect, type Page } from '@playwright/test';
import { deploy } from './support/builds';
import { test as base } from './support/fixtures';
import { expectStoredUser, userWrite } from './support/records';
import {
  button,
  edit,
  expectSync,
  field,
  goOffline,
  goOnline,
  heading,
  openSyncPanel,
  openTab,
  save,
  signIn,
  startEditing,
  visit,
} from './support/screen';

const test = base.extend({
  async web({}, use, testInfo) {
    const folder = testInfo.outputPath('web');
    await deploy(folder, 'A');
    await use(folder);
  },
});

const expectBuild = (page: Page, name: string) =>
  expect(page.locator('html')).toHaveAttribute('data-build', name);
const show = (page: Page) => page.evaluate(() => void document.dispatchEvent(new Event('visibilitychange')));
const prompt = (page: Page) => page.getByText('A new version is ready.');

function countLoads(page: Page) {
  const loads = { count: 0 };
  page.on('domcontentloaded', () => loads.count++);
  return loads;
}

test('an update reaches both tabs, spares an unsaved form, and sends what the old build queued', async ({
  page,
  context,
  server,
  link,
  web,
  admin,
}) => {
  await server.addUsers(2);
  await signIn(page, admin, '/system/user');
  const second = await openTab(await context.newPage(), '/system/user');
  const oldScript = await page.locator('script[type=module]').getAttribute('src');
  const body = JSON.stringify({ code: 'B0001', msg: 'Busy' });
  const takeWrites = link.intercept(userWrite, ({ answer }) => answer({ status: 503, body }));
  await edit(page, 'User 00001', { Name: 'Ana' });
  const form = await startEditing(second, 'User 00002', { Name: 'Bo' });
  const loads = [page, second].map(countLoads);

  await deploy(web, 'B');
  await show(page);
  await button(page, 'Update').click();
  await expectBuild(page, 'B');
  await expect(prompt(second)).toContainText('Finish your form');
  await expectBuild(second, 'A');
  await expect(field(form, 'Name')).toHaveValue('Bo');

  await save(form);
  await visit(second, '/system/dept');
  await expectBuild(second, 'B');
  await expect(heading(second, 'Departments')).toBeVisible();

  takeWrites();
  await button(await openSyncPanel(page), 'Try now').click();
  await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
  await expectStoredUser(server, 'user00002', { nickname: 'Bo' });
  for (const tab of [page, second]) {
    await expectSync(tab, 'Synced');
    await expect(prompt(tab)).toBeHidden();
  }
  expect(loads).toEqual([{ count: 1 }, { count: 1 }]);

  const gone = await page.request.get(oldScript ?? '', { headers: { accept: '*/*' } });
  expect(gone.status()).toBe(404);
  expect(gone.headers()['content-type']).not.toContain('html');
});

test('an update that was put off leaves the old build whole, and the next one is offered', async ({
  page,
  link,
  web,
  admin,
}) => {
  await signIn(page, admin);
  await goOffline(page, link);
  await deploy(web, 'B');
  await goOnline(page, link);
  await button(page, 'Later').click();
  await visit(page, '/system/dept');
  await expect(button(page, 'Edit HQ')).toBeVisible();
  await expectBuild(page, 'A');

  await deploy(web, 'C');
  await show(page);
  await button(page, 'Update').click();
  await expectBuild(page, 'C');
  await expect(button(page, 'Edit HQ')).toBeVisible();
});

test('a form left in another page holds the old build, which still opens pages, until its author agrees', async ({
  page,
  web,
  admin,
}) => {
  await signIn(page, admin, '/system/dept');
  const form = await startEditing(page, 'HQ', { Name: 'Head office' });
  await visit(page, '/dashboard');
  await deploy(web, 'B');
  await show(page);
  await button(page, 'Update').click();
  await expect(prompt(page)).toContainText('Finish your form');

  await visit(page, '/system/dict');
  await expect(button(page, 'Edit Gender')).toBeVisible();
  await visit(page, '/system/dept');
  await expect(field(form, 'Name')).toHaveValue('Head office');
  await visit(page, '/dashboard');

  const asked = page.waitForEvent('dialog').then((leave) => leave.accept());
  await button(page, 'Update').click();
  await asked;
  await expectBuild(page, 'B');
});

test('a tab that stays open looks for an update every hour', async ({ page, link, web, admin }) => {
  link.refuseSockets();
  await page.clock.install();
  await signIn(page, admin);
  await deploy(web, 'B');

  await page.clock.fastForward('01:00:00');
  await expect(prompt(page)).toBeVisible();
});
