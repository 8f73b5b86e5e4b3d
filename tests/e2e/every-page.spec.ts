import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { button, drawer, prefer, signIn, visit } from './support/screen';
import { eachDrawer, eachPage, pagesOf } from './support/tour';

test.describe.configure({ timeout: 360_000 });

const wcag = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

for (const colorScheme of ['light', 'dark']) {
  test(`axe finds no fault on any page or drawer, ${colorScheme}`, async ({ page, server, admin }) => {
    const check = (scope) => async (place) => {
      const axe = new AxeBuilder({ page }).setLegacyMode().withTags(wcag).include(scope);
      const faults = (await axe.analyze()).violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`),
      );
      expect.soft(faults, place).toEqual([]);
    };
    const paths = await pagesOf(server);
    await page.emulateMedia({ colorScheme });
    await page.goto('/#/login');
    await expect(button(page, 'Sign in')).toBeVisible();
    await check('html')('/login');
    await button(page, 'Forgot your password?').click();
    await expect(button(page, 'Set password')).toBeVisible();
    await check('html')('a forgotten password');
    await button(page, 'Back to sign-in').click();

    await signIn(page, admin);
    await eachPage(page, paths, check('html'));
    await eachDrawer(page, paths, check('[role=dialog]'));
    for (const layout of ['top', 'mix']) {
      await prefer(page, {
        layout,
        sidebarColorScheme: 'classic-blue',
        themeColor: '#FA8C16',
        size: 'small',
      });
      await eachPage(page, ['/system/user'], check('html'));
    }
  });
}

/** Words that are the same in both languages: names, codes, addresses, keys and file formats. */
const universal =
  /\S*[:/.]\S*|#[\da-fA-F]{6}|\b[a-z]+([_-][a-z]+)+\b|\b[A-Z][A-Z\d-]*\b|\b(Outpost|[Aa]dmin|Chrome|Chromium|Linux|Ctrl|Enter|Shift|Excel|WebP|xlsx|gender|user|role|menu|dept|dict|notice|config|log|session|bin|device|status)\b/g;

const strays = {
  en: (text) => text.match(/\p{Script=Han}+/gu) ?? [],
  'zh-cn': (text) => text.replaceAll(universal, '').match(/[a-z]{2,}( [a-z]+)*/gi) ?? [],
};

for (const [language, straysIn] of Object.entries(strays)) {
  test(`no page or drawer shows the other language in ${language}`, async ({ page, server, admin }) => {
    async function check(place) {
      const text = await page.evaluate(() => {
        const scope = document.querySelector('[role=dialog]') ?? document.body;
        const hints = ['aria-label', 'title', 'placeholder', 'alt'].flatMap((name) =>
          [...scope.querySelectorAll(`[${name}]`)]
            .filter((one) => one.checkVisibility())
            .map((one) => one.getAttribute(name)),
        );
        return [scope.innerText, ...hints].join('\n');
      });
      expect.soft(text.trim(), place).not.toBe('');
      expect.soft([...new Set(straysIn(text))], place).toEqual([]);
    }
    const paths = await pagesOf(server);
    await signIn(page, admin);
    await prefer(page, { language });
    await eachPage(page, paths, check);
    await eachDrawer(page, paths, check);
  });
}

test('on a phone with a watermark, each picker opens above its drawer, and Escape closes it first', async ({
  page,
  server,
  admin,
}) => {
  await server.addUsers(3);
  await page.setViewportSize({ width: 360, height: 740 });
  await signIn(page, admin);
  await prefer(page, { showWatermark: 'true' });

  for (const [path, title] of [
    ['user', 'Add user'],
    ['dept', 'Add department'],
    ['menu', 'Add menu'],
    ['notice', 'Add notice'],
  ]) {
    await visit(page, `/system/${path}`);
    await button(page, title).first().click();
    const form = drawer(page, title);
    if (path === 'notice') await form.getByText('Departments, roles or users').click();
    await expect(form.getByRole('combobox').first()).toBeVisible();

    for (const picker of await form.getByRole('combobox').all()) {
      const option = page.getByRole('option').first();
      await picker.press('ArrowDown');
      await expect(option).toBeInViewport();
      await page.keyboard.press('Escape');
      await expect(option).toBeHidden();
      await expect(form).toBeVisible();

      // A click fails if anything covers its target.
      await picker.click();
      await option.click();
      await expect(option).toBeHidden();
    }
    await button(form, 'Cancel').click();
    const discard = button(page, 'Discard');
    await expect(async () => {
      if (await discard.count()) await discard.click();
      expect(await page.locator('[role=dialog]').count()).toBe(0);
    }).toPass();
  }
});
