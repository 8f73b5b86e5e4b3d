import { expect, type Page } from '@playwright/test';
import { accountApi } from '#contract/account';
import { menuApi, menuTypes } from '#contract/menus';
import { noticeApi } from '#contract/notices';
import { faultReport, fromTemplate } from '#contract/records/templates';
import { flatten } from '#contract/tree';
import { designType } from '../../support/record-types';
import type { TestServer } from '../../support/server';
import { sessionOf } from '../../support/server-scene';
import { noWork, sharedTablet } from '../../support/shared-tablet';
import { asColleague } from './records';
import { visit } from './screen';

// A walk through every page and drawer, in either language, for checks that must hold on all of them.

type Check = (place: string) => Promise<void>;

/** Adds a record type, a record that was returned to the administrator and one in the bin. Gives the former's page. */
async function addWork(server: TestServer) {
  const admin = await sessionOf(server);
  const { api, key } = await designType(admin, { ...fromTemplate(faultReport, []), key: 'fault-reports' });
  const binned = await admin.must(api.create, { body: { title: '2027' } });
  await admin.must(api.remove, { params: { ids: binned.id } });
  const { id } = await admin.must(api.create, { body: { title: '2028', location: { lat: 50, lng: -5 } } });
  await admin.must(api.step, { params: { id, step: 'finish' }, body: {} });
  await admin.must(api.step, { params: { id, step: 'return' }, body: { reason: '2029' } });
  return `/records/${key}/${id}`;
}

/** Adds a shared device with someone's work on it, which needs attention for several reasons. */
async function addTablet(server: TestServer) {
  const { userId } = await asColleague(server, accountApi.me, {});
  const people = [{ ...noWork, userId, unsent: 2, unsentSince: 0, parked: 1 }];
  await (await sharedTablet({ server }, '2030')).report({ people, persistent: false, release: '1' });
}

/** Every page of a first-run install, which is given a notice and some work so that no list is empty. */
export async function pagesOf(server: TestServer) {
  const body = { title: '2026', content: '<h2>1</h2><p>2</p>', type: 1, level: 'H' };
  await asColleague(server, noticeApi.publish, {
    params: await asColleague(server, noticeApi.create, { body }),
  });

  const record = await addWork(server);
  await addTablet(server);

  const menus = flatten(await asColleague(server, menuApi.tree, {}));
  const listed = menus
    .filter(({ type }) => type === menuTypes.page)
    .map(({ routePath }) => (routePath.startsWith('/') ? routePath : `/system/${routePath}`))
    .map((path) => (path.endsWith('dict-item') ? `${path}?dictCode=gender` : path));
  return ['/dashboard', '/profile', '/my-notice', '/401', '/404', ...listed, record];
}

async function settled(page: Page) {
  await expect(page.getByLabel(/^(Loading|加载中)$/).filter({ visible: true })).toHaveCount(0);
  await page.evaluate(() => {
    for (const animation of document.getAnimations())
      if (animation.effect?.getTiming().iterations !== Infinity) animation.finish();
  });
}

export async function eachPage(page: Page, paths: readonly string[], check: Check) {
  for (const path of paths) {
    const left = await page.title();
    const isThere = page.url().endsWith(`#${path}`);
    await visit(page, path);
    if (!isThere) await expect(page).not.toHaveTitle(left);
    await expect(page.getByRole('main').getByRole('heading', { level: 1 })).toBeAttached();
    await settled(page);
    await check(path);
  }
}

async function inDialog(page: Page, place: string, check: Check) {
  const dialog = page.getByRole('dialog');
  await expect(dialog).toBeVisible();
  await settled(page);
  await check(place);
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
}

const named = (page: Page, name: RegExp) => page.getByRole('button', { name }).first();

/** The lists that have no form in a drawer. Any other must have an Add button. */
const withoutAdd = ['/system/record-type', '/system/log', '/system/session', '/system/bin', '/system/device'];

/** Each is opened by keyboard. A form is sent empty, so that it shows its objections. */
export async function eachDrawer(page: Page, paths: readonly string[], check: Check) {
  const lists = paths.filter(
    (path) => /^\/(system|records)\/[^/]+$/.test(path) && !withoutAdd.includes(path),
  );
  expect(lists, 'lists with a form').not.toEqual([]);
  await eachPage(page, lists, async (path) => {
    const add = page
      .getByRole('main')
      .getByRole('button', { name: /^(Add |新增)/ })
      .first();
    await expect(add, `the Add button of ${path}`).toBeVisible();
    await add.press('Enter');
    await page.getByRole('dialog').locator('[type=submit]').press('Enter');
    await expect(page.locator('[aria-invalid=true]').first()).toBeVisible();
    await inDialog(page, `the form of ${path}`, check);
  });

  const others: [path: string, button: RegExp, item?: RegExp][] = [
    ['/system/user', /^(Import|导入)$/],
    ['/system/role', /^(More for Staff|员工 的更多操作)$/, /^(Permissions|分配权限|权限)/],
    ['/system/notice', /^(More for 2026|2026 的更多操作)$/, /^(Readers|阅读情况)/],
    ['/system/notice', /^2026$/],
    ['/system/config', /^(Name and logo|名称和标志)$/],
    ['/system/log', /^(Details|查看|详情)/],
    ['/system/device', /^(Details of |查看详情：)2030$/],
    ['/system/device', /^(More for 2030|2030 的更多操作)$/, /^(Rename|重命名)$/],
    ['/profile', /^(Edit profile|编辑资料)$/],
    ['/profile', /^(Change password|修改密码)$/],
    ['/profile', /^(Turn on|开启)$/],
    ['/profile', /^(Add email|绑定邮箱)$/],
    ['/dashboard', /^(Sync|同步)/],
    ['/dashboard', /^(Notices|通知)/],
    ['/dashboard', /^(Search|搜索)$/],
    ['/dashboard', /^(Settings|界面设置)$/],
  ];
  for (const [path, button, item] of others) {
    await eachPage(page, [path], async () => {
      await named(page, button).press('Enter');
      if (item) await page.getByRole('menuitem', { name: item }).click();
      await inDialog(page, `${button.source} on ${path}`, check);
    });
  }
}
