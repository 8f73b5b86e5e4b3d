import { expect } from '@playwright/test';
import { brandApi } from '#contract/brand';
import { test } from './support/fixtures';
import { button, field, heading, submitSignIn } from './support/screen';

test.use({ hasWorker: false });

/** Opens the page with the console's scripts held back. The result lets them through, and waits for the takeover. */
async function openWithoutScript(page, path = '/') {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route('**/assets/*.js', (route) => released.then(() => route.continue()));
  await page.goto(path, { waitUntil: 'commit' });
  await page.locator('#first-form form').waitFor();
  return async () => {
    release();
    await page.locator('#first-form').waitFor({ state: 'detached' });
  };
}

test('the script keeps what was typed, the focus and the caret, and moves nothing', async ({ page }) => {
  const takeOver = await openWithoutScript(page);
  await page.keyboard.type('admin');
  await page.keyboard.press('Tab');
  await page.keyboard.type('13');
  await page.keyboard.press('ArrowLeft');
  const parts = [
    heading(page, 'Sign in'),
    field(page, 'Username'),
    field(page, 'Password'),
    button(page, 'Sign in'),
  ];
  const places = () => Promise.all(parts.map((part) => part.boundingBox()));
  const before = await places();

  await takeOver();
  await page.keyboard.type('2');

  await expect(field(page, 'Username')).toHaveValue('admin');
  await expect(field(page, 'Password')).toHaveValue('123');
  expect(await places()).toEqual(before);
});

test('a form that was submitted before the script signs in once, and opens the page asked for', async ({
  page,
  admin,
}) => {
  const sent = [];
  page.on('request', (request) => request.method() === 'POST' && sent.push(new URL(request.url()).pathname));
  const takeOver = await openWithoutScript(page, '/#/system/role');
  await submitSignIn(page, admin);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Sign in')).toHaveAttribute('aria-busy', 'true');

  await takeOver();

  await expect(heading(page, 'Roles')).toBeVisible();
  expect(sent.filter((path) => path === '/' || path.includes('login'))).toEqual(['/prod-api/auth/login']);
});

test('where the server wants a picture read, an early submit asks for that', async ({
  page,
  server,
  admin,
}) => {
  await server.db
    .updateTable('config')
    .set({ configValue: 'always' })
    .where('configKey', '=', 'auth.captcha')
    .execute();
  const takeOver = await openWithoutScript(page);
  await submitSignIn(page, admin);

  await takeOver();

  await expect(field(page, 'Verification code')).toBeFocused();
  await expect(field(page, 'Password')).toHaveValue(admin.password);
});

test('an early submit is called off by more typing while the server has yet to answer', async ({
  page,
  admin,
}) => {
  const tries = [];
  page.on(
    'request',
    (request) => request.url().endsWith('/auth/login') && tries.push(request.postDataJSON().password),
  );
  const captchaAsked = new Promise((resolve) => void page.route('**/auth/captcha', resolve));
  const takeOver = await openWithoutScript(page);
  await submitSignIn(page, { ...admin, password: 'mistyped' });
  await takeOver();

  await field(page, 'Password').fill(admin.password.slice(0, 2));
  await (await captchaAsked).continue();
  await expect(button(page, 'Forgot your password?')).toBeVisible();
  await submitSignIn(page, admin);

  await page.locator('header').waitFor();
  expect(tries).toEqual([admin.password]);
});

test('a style sheet that was lost is asked for again', async ({ page }) => {
  await page.route('**/assets/index-*.css', (route) => route.abort(), { times: 1 });
  await page.goto('/');

  await expect(page.locator('body')).toHaveCSS('font-size', '14px');
});

test("the connection is named as the cause when the sign-in page's own script is lost", async ({ page }) => {
  await page.route('**/assets/sign-in-*.js', (route) => route.abort());
  await page.goto('/');

  await expect(page.getByText('could not be downloaded. Check the connection')).toBeVisible();
});

test('it says so when the script cannot be downloaded', async ({ page, admin }) => {
  await page.route('**/assets/*.js', (route) => route.abort());
  await page.goto('/');
  await submitSignIn(page, admin);

  await expect(page.getByRole('alert')).toContainText('reload this page');
  await expect(button(page, 'Sign in')).toHaveAttribute('aria-busy', 'false');
});

test.describe('in a Chinese browser', () => {
  test.use({ locale: 'zh-CN' });

  test("it is in Chinese, with the organisation's name as text", async ({ page, server }) => {
    const { accessToken: token } = await server.signIn();
    await server.call(brandApi.update, { body: { name: '<b>北港$&' } }, { token });
    await openWithoutScript(page);

    await expect(field(page, '用户名')).toBeFocused();
    await expect(page.getByText('使用你的<b>北港$&账号。')).toBeVisible();
  });
});
