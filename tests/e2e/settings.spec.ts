import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { button, drawer, field, goOffline, heading, openTab, prefer, signIn } from './support/screen';

const styleOf = (locator, property) =>
  locator.first().evaluate((element, name) => {
    // Or this would be a colour on its way to the new one.
    for (const transition of element.getAnimations()) transition.finish();
    return getComputedStyle(element).getPropertyValue(name);
  }, property);
const heightOf = async (locator) => (await locator.first().boundingBox()).height;

async function openSettings(page) {
  await button(page, 'Account').click();
  await page.getByRole('menuitem', { name: 'Settings' }).click();
  return drawer(page, 'Settings');
}

const choose = (name) => (panel) => panel.getByRole('radio', { name, exact: true }).check();
const toggle = (name) => (panel) => panel.getByRole('checkbox', { name, exact: true }).click();
const count = (selector) => (page) => page.locator(selector).count();
const buttonColor = (page) => styleOf(page.locator('[aria-label="Add role"]'), 'background-color');

/** How each is set, and what on the page then differs. */
const settings = {
  dark: [choose('Dark'), (page) => styleOf(page.locator('body'), 'background-color')],
  'a preset colour': [choose('Purple'), buttonColor],
  'a custom colour': [(panel) => panel.getByLabel('Another colour').fill('#006644'), buttonColor],
  'the top layout': [choose('Top'), count('aside')],
  'the mixed layout': [choose('Both'), count('nav[aria-label=Sections]')],
  'the blue sidebar': [choose('Classic blue'), (page) => styleOf(page.locator('aside'), 'background-color')],
  small: [choose('Small'), (page) => heightOf(page.locator('tbody tr'))],
  large: [choose('Large'), (page) => heightOf(page.locator('tbody tr'))],
  mobile: [choose('Mobile'), count('[aria-label="Open the menu"]')],
  logo: [toggle('Logo'), count('aside img')],
  tabs: [toggle('Tabs'), count('nav[aria-label="Open pages"]')],
  'the settings button': [toggle('Settings button'), count('header [aria-label=Settings]')],
  watermark: [toggle('Watermark'), count('[data-watermark]')],
  petals: [toggle('Falling petals'), count('.sakura i')],
};

test('each setting changes the page, survives a reload, and is undone by the reset', async ({
  page,
  admin,
}) => {
  test.slow();
  await signIn(page, admin, '/system/role');
  for (const [name, [set, measure]] of Object.entries(settings)) {
    const before = await measure(page);
    await set(await openSettings(page));
    await expect.poll(() => measure(page), name).not.toEqual(before);
    const after = await measure(page);

    await page.reload();
    await expect.poll(() => measure(page), name).toEqual(after);
    await button(await openSettings(page), 'Reset to defaults').click();
    await expect.poll(() => measure(page), name).toEqual(before);
    await button(drawer(page, 'Settings'), 'Close').click();
  }
});

test('a watermark shows its text as text, in every tab', async ({ page, context, admin }) => {
  await signIn(page, admin);
  const other = await openTab(await context.newPage(), '/dashboard');
  const panel = await openSettings(page);
  await toggle('Watermark')(panel);
  await expect(other.locator('[data-watermark]')).toHaveText('Outpost');
  await field(panel, 'Watermark text').fill('<b>内部</b> & "x"');
  await expect(other.locator('[data-watermark]')).toHaveText('<b>内部</b> & "x"');
});

test('fifty petals fall, and keep still under reduced motion', async ({ page, admin }) => {
  await signIn(page, admin);
  await prefer(page, { sakuraEnabled: 'true' });
  const moving = () => page.locator('.sakura').evaluate((sky) => sky.getAnimations({ subtree: true }).length);
  await expect.poll(moving).toBe(50);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await expect.poll(moving).toBe(0);
  await expect(page.locator('.sakura i')).toHaveCount(50);
});

test('a damaged stored value means the default', async ({ page, admin }) => {
  await signIn(page, admin, '/system/role');
  const look = async () => Promise.all(Object.values(settings).map(([, measure]) => measure(page)));
  const usual = await look();
  const names =
    'theme themeColor layout size device sidebarStatus sidebarColorScheme activeTopMenuPath showTagsView showAppLogo showSettings showWatermark sakuraEnabled';
  await prefer(page, Object.fromEntries(names.split(' ').map((name) => [name, '{"bad'])));
  await page.evaluate(() => sessionStorage.setItem('tabs', '{"bad'));
  await page.reload();
  await expect(heading(page, 'Roles')).toBeVisible();
  await expect.poll(look).toEqual(usual);
});

test.describe('without a worker', () => {
  test.use({ serviceWorkers: 'block' });

  test('a chosen dark theme holds before the console’s script has arrived', async ({ page }) => {
    await page.addInitScript(() => localStorage.setItem('theme', 'dark'));
    await page.route('**/assets/*.js', (route) => route.abort());
    await page.goto('/');
    expect(await styleOf(page.locator('html'), 'background-color')).toBe('rgb(19, 21, 27)');
  });
});

test('the palette finds a record and a page offline', async ({ page, server, link, admin }) => {
  await server.addUsers(30);
  await signIn(page, admin);
  await goOffline(page, link);
  await page.reload();
  await expect(button(page, 'Search')).toBeVisible();
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Search' }).fill('user 0002');
  await expect(page.getByRole('option')).toHaveCount(5);
  const last = await page.getByRole('option').last().textContent();
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('searchbox')).toHaveValue(/user\d+/.exec(last)[0]);

  await button(page, 'Search').click();
  await page.getByRole('combobox', { name: 'Search' }).fill('界面');
  await page.keyboard.press('Enter');
  await drawer(page, 'Settings').getByRole('radio', { name: 'Dark' }).click();
  await expect(page.locator('html')).toHaveClass(/dark/);
});

test('the console goes full screen and back', async ({ page, admin }) => {
  await signIn(page, admin);
  await button(page, 'Full screen').click();
  await expect(page.locator(':fullscreen')).toHaveCount(1);
  await button(page, 'Leave full screen').click();
  await expect(page.locator(':fullscreen')).toHaveCount(0);
});
