import proxy from '@fastify/http-proxy';
import fastifyStatic from '@fastify/static';
import { expect } from '@playwright/test';
import { fastify } from 'fastify';
import { onePixel } from '../msw/vendor/server';
import { built, launch } from '../support/program';
import { dist, test as base } from './support/fixtures';
import {
  button,
  chooseFor,
  drawer,
  edit,
  expectLive,
  expectSync,
  field,
  fill,
  row,
  save,
  signOut,
  startEditing,
  submitSignIn,
  toast,
  visit,
} from './support/screen';
import { eachPage } from './support/tour';
import { startVendor } from './support/vendor';

const test = base.extend({
  async vendor({}, use) {
    const vendor = await startVendor();
    await use(vendor);
    vendor.stop();
    expect(vendor.complaints).toEqual([]);
  },
  async baseURL({ vendor }, use) {
    const front = launch(built, ['serve', '--api', vendor.api]);
    await use(await front.listening());
    expect((await front.stop('SIGTERM')).stderr, 'a reset password travels in the query').not.toContain(
      'password=',
    );
  },
});

async function signIn(page, address, username = 'admin') {
  await page.goto(address);
  await field(page, 'Verification code').fill('7');
  await submitSignIn(page, { username, password: '123456' });
  await expect(page.getByLabel(/^Sync: /)).toHaveText('Online', { timeout: 60_000 });
}

const confirm = (page, name) => button(page.getByRole('alertdialog'), name).click();

async function add(page, title, values, more?) {
  await button(page, title).first().click();
  const form = drawer(page, title);
  await fill(form, values);
  await more?.(form);
  await save(form);
}

/** Renames the row, finds it by its new name, and deletes it. */
async function renameAndDelete(page, name, label = 'Name') {
  await edit(page, name, { [label]: `${name} 2` });
  await page.getByRole('main').getByRole('searchbox').last().fill(`${name} 2`);
  await expect(page.getByRole('main').getByRole('row')).toHaveCount(2);
  await chooseFor(page, `${name} 2`, 'Delete');
  await confirm(page, 'Delete');
  await expect(row(page, name)).toHaveCount(0);
}

const downloadBy = async (page, control) =>
  (await Promise.all([page.waitForEvent('download'), control.click()]))[0];

test('users: add, edit, password, import and export', async ({ page, vendor }) => {
  await signIn(page, '/#/system/user');
  await expect(row(page, 'Odd Id')).toContainText(/研发部门.*系统管理员.*男/);
  await edit(page, 'Odd Id', { Mobile: '13800001111' });
  expect(vendor.data.users.slice(0, 2).map(({ mobile }) => mobile)).toEqual([undefined, '13800001111']);

  const choose = async (form) => {
    await form.getByRole('combobox', { name: 'Department' }).click();
    await form.getByRole('option', { name: '研发部门' }).click();
    await form.getByRole('checkbox', { name: '访问游客' }).check();
  };
  await add(page, 'Add user', { Username: 'kim', Name: 'Kim' }, choose);
  await chooseFor(page, 'Kim', 'Set password');
  const password = await field(page, 'New password').inputValue();
  await button(page.getByRole('dialog'), 'Set password').click();
  await expect(toast(page, 'The password is set')).toBeVisible();
  expect(vendor.data.users[0]).toMatchObject({ password, deptId: '#9007199254740995', roleIds: ['#3'] });

  expect((await downloadBy(page, button(page, 'Export'))).suggestedFilename()).toBe('用户列表.xlsx');
  await button(page, 'Import').click();
  const importing = drawer(page, 'Import users');
  expect((await downloadBy(page, button(importing, 'Download the template'))).suggestedFilename()).toBe(
    '用户导入模板.xlsx',
  );
  await importing
    .locator('[type=file]')
    .setInputFiles({ name: '名单.xlsx', mimeType: '', buffer: Buffer.from('PK') });
  await button(importing, 'Import').click();
  await expect(importing).toContainText('名单.xlsx 第2行数据校验失败');
  await page.keyboard.press('Escape');
  await renameAndDelete(page, 'Kim');
});

test('roles, menus and departments', async ({ page, vendor }) => {
  await signIn(page, '/#/system/role');
  await add(page, 'Add role', { Name: 'Dispatcher', Code: 'DISPATCHER' });
  await expect(button(page, 'Status')).toHaveCount(0);
  await chooseFor(page, 'Dispatcher', 'Permissions');
  const permissions = drawer(page, 'Permissions of Dispatcher');
  await permissions.getByRole('checkbox', { name: /部门管理 add/ }).check();
  await save(permissions);
  expect(vendor.data.roles[0].menuIds.toSorted()).toEqual(['#1', '#5', '#5001']);
  await renameAndDelete(page, 'Dispatcher');

  await visit(page, '/system/menu');
  await edit(page, '用户管理', { Order: '7' });
  expect(vendor.data.menus[1]).toMatchObject({
    sort: 7,
    icon: 'el-icon-User',
    component: 'system/user/index',
    keepAlive: 1,
  });
  await add(page, 'Add menu', { Name: 'Reports', Path: '/reports' }, (form) =>
    form.getByText('Directory', { exact: true }).click(),
  );
  await renameAndDelete(page, 'Reports');

  await visit(page, '/system/dept');
  await add(page, 'Add department', { Name: 'Harbour', Code: 'PORT' });
  await renameAndDelete(page, 'Harbour');
});

test('dictionaries, config and the log', async ({ page, vendor }) => {
  await signIn(page, '/#/system/dict');
  await add(page, 'Add dictionary', { Name: 'Shift', Code: 'shift' });
  await expect(page.getByRole('columnheader')).toHaveText(['', 'Name', 'Code', 'Status', 'Actions']);
  await page.getByRole('link', { name: 'Shift' }).click();
  await add(page, 'Add item', { Label: 'Night', Value: '007' });
  await expect(row(page, 'Night')).toContainText('007');
  await renameAndDelete(page, 'Night', 'Label');
  await visit(page, '/system/dict');
  await renameAndDelete(page, 'Shift');

  await visit(page, '/system/config');
  await add(page, 'Add setting', { Name: 'Opening hour', Key: 'depot.opens', Value: '6' });
  await button(page, 'Refresh cache').click();
  await expect(toast(page, 'The cache is refreshed')).toBeVisible();
  await renameAndDelete(page, 'Opening hour');

  await visit(page, '/system/log');
  await expect(row(page, '192.0.2.7')).toContainText('2025-06-03 10:15:42');
  await button(page, 'Details of: 登录').click();
  await expect(page.getByRole('dialog')).toContainText(/上海.*Chrome 137.*86 ms/);
  await page.keyboard.press('Escape');

  await visit(page, '/dashboard');
  await expectLive(page, 3);
  await visit(page, '/system/user');
  vendor.data.items[0].label = '先生';
  vendor.publish('/topic/dict', { dictCode: 'gender', timestamp: 1 });
  await expect(row(page, 'Odd Id')).toContainText('先生');
});

test('notices, from writing to reading', async ({ page, vendor }) => {
  await signIn(page, '/#/system/notice');
  await add(page, 'Add notice', { Title: 'Power cut', Text: 'Tonight' });
  await edit(page, 'Power cut', { Text: 'Tomorrow' });
  await chooseFor(page, 'Power cut', 'Publish');
  await confirm(page, 'Publish');
  await expect(row(page, 'Power cut')).toContainText('2025-06-09 12:05');

  await visit(page, '/my-notice');
  await button(page, 'Power cut').click();
  await expect(drawer(page, 'Power cut')).toContainText('Tomorrow');
  await page.keyboard.press('Escape');
  await expect(button(page, 'Notices, 1 unread')).toBeVisible();
  await button(page, 'Mark all read').click();
  await expect(button(page, 'Notices')).toBeVisible();

  await visit(page, '/system/notice');
  await chooseFor(page, 'Power cut', 'Revoke');
  await confirm(page, 'Revoke');
  await expect(row(page, 'Power cut')).toContainText('Revoked');
  expect(vendor.data.notices[0]).toMatchObject({ publishStatus: -1, content: '<p>Tomorrow</p>' });
  await renameAndDelete(page, 'Power cut', 'Title');
});

test('a user without roles, whose perms are null, has their own pages and no others', async ({
  page,
  vendor,
}) => {
  const user = vendor.data.users.at(-1);
  await signIn(page, '/#/profile', 'test');
  await expect(page.getByRole('navigation', { name: 'Menu' }).getByRole('link')).toHaveText(['Home']);

  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'me.png', mimeType: 'image/png', buffer: Buffer.from(onePixel, 'base64') });
  await expect(button(page, 'Account').locator('img')).toHaveJSProperty('naturalWidth', 1);

  await button(page, 'Add mobile').click();
  await field(page, 'Mobile').fill('13800001111');
  await page.getByRole('button', { name: /^Send/ }).click();
  await page.getByRole('textbox', { name: /code/i }).fill('1234');
  await save(drawer(page, 'Add mobile'));
  await button(page, 'Change password').click();
  const chosen = 'a password of my own';
  await fill(page, { 'Current password': '123456', 'New password': chosen, 'New password again': chosen });
  await page.keyboard.press('Enter');
  await expect(toast(page, 'Your password is changed')).toBeVisible();
  expect(user).toMatchObject({ mobile: '13800001111', password: chosen });

  await visit(page, '/my-notice');
  await expect(row(page, '系统将于今晚升级')).toBeVisible();
  await signOut(page);
  await expect(button(page, 'Sign in')).toBeVisible();
  await expect.poll(() => user.accessToken).toBeNull();
});

test('from a static host under a sub-path every page works, and opens again without the back end', async ({
  page,
  vendor,
}) => {
  const host = fastify({ forceCloseConnections: true });
  await host.register(fastifyStatic, { root: `${dist}/web`, prefix: '/tools/back-office/' });
  await host.register(proxy, {
    prefix: '/prod-api',
    upstream: vendor.api,
    rewritePrefix: '/api/v1',
    websocket: true,
  });
  const home = `${await host.listen({ host: '127.0.0.1', port: 0 })}/tools/back-office/`;
  const missing = [];
  page.on('response', (response) => response.status() === 404 && missing.push(response.url()));

  await signIn(page, home, 'root');
  await expectLive(page, 3);
  const lists = [
    'role',
    'menu',
    'dept',
    'dict',
    'dict-item?dictCode=gender',
    'log',
    'config',
    'notice',
    'user',
  ];
  await eachPage(page, ['/my-notice', ...lists.map((list) => `/system/${list}`)], async (path) => {
    await expect(page.getByRole('main').getByRole('row').nth(1), path).toBeVisible();
    await expect(page.locator('body'), path).not.toContainText(/undefined|null|NaN|Invalid Date/, {
      useInnerText: true,
    });
  });
  await expect(page).toHaveTitle(/^Users/);
  expect(missing).toEqual([]);
  expect(await page.evaluate(async () => (await navigator.serviceWorker.ready).scope)).toBe(home);

  const form = await startEditing(page, 'Odd Id', { Name: 'Not lost' });
  vendor.stop();
  await host.close();
  await button(form, 'Save').click();
  await expect(form).toContainText('No answer came');
  await expect(field(form, 'Name')).toHaveValue('Not lost');

  page.on('dialog', (dialog) => void dialog.accept());
  await page.reload();
  await expectSync(page, 'Offline');
  await expect(row(page, 'Odd Id')).toContainText('男');
  await expect(button(page, 'Add user')).toBeDisabled();
});
