import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { recordTypeApi } from '#contract/record-types';
import { recordTypeOf } from '#contract/records/record-type';
import { assetRegister, inspection } from '#contract/records/templates';
import { xlsx } from '../support/rosters';
import { test } from './support/fixtures';
import { layoutFaults } from './support/layout-faults';
import { asColleague } from './support/records';
import { button, drawer, signIn, visit } from './support/screen';

test.use({ hasWorker: false });

const designer = '/system/record-type';
const opener = (page, name) => page.getByRole('button', { name: new RegExp(`^${name}`) }).first();

test('fields are ordered by pointer and by keyboard, and the exported file has that order', async ({
  page,
  admin,
}) => {
  await signIn(page, admin, designer);
  await opener(page, 'Assets').click();
  const handles = page.getByRole('list', { name: 'Fields' }).getByRole('button', { name: /^Move / });

  await button(page, 'Move Category').hover();
  await page.mouse.down();
  const top = await button(page, 'Move Name').boundingBox();
  await page.mouse.move(top.x + top.width / 2, top.y + top.height / 2, { steps: 8 });
  await page.mouse.up();
  await expect(handles.first()).toHaveAccessibleName('Move Category');

  await button(page, 'Move Name').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('ArrowDown');
  await expect(button(page, 'Move Name')).toBeFocused();
  await expect(
    page.getByRole('status').filter({ hasText: 'Name is now 4 of 10, below Status.' }),
  ).toBeAttached();

  await button(page, 'Save').click();
  await expect(page.getByRole('link', { name: 'Assets' })).toBeVisible();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    button(page, 'Export as JSON').click(),
  ]);
  const { fields } = JSON.parse(await readFile(await download.path(), 'utf8'));
  expect(fields.slice(0, 4).map(({ id }) => id)).toEqual(['category', 'tag', 'status', 'name']);
});

for (const [width, colorScheme] of [
  [1280, 'dark'],
  [768, 'light'],
  [320, 'light'],
]) {
  test(`axe finds no fault in the designer or a summary, and nothing is cut, at ${width} px`, async ({
    page,
    server,
    admin,
  }) => {
    for (const body of [assetRegister, inspection]) await asColleague(server, recordTypeApi.create, { body });
    const { api } = recordTypeOf({ definition: assetRegister, version: 1 });
    await asColleague(server, api.create, { body: { name: 'Pole 7', tag: 'P7', category: 'pole' } });
    async function check(place) {
      await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const faults = violations.flatMap(({ id, nodes }) =>
        nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`),
      );
      expect.soft([...faults, ...(await page.evaluate(layoutFaults))], place).toEqual([]);
    }
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await signIn(page, admin, designer);

    await opener(page, 'From a spreadsheet').click();
    const sheet = drawer(page, 'From a spreadsheet');
    const file = await xlsx([
      ['Pump', 'Depot'],
      ['P1', 'North'],
    ]);
    await sheet
      .locator('[type=file]')
      .setInputFiles({ name: 'pumps.xlsx', mimeType: '', buffer: Buffer.from(await file.arrayBuffer()) });
    await expect(sheet.getByRole('combobox', { name: 'Kind of Depot' })).toBeVisible();
    await check('a spreadsheet');
    await button(sheet, 'Cancel').click();

    await opener(page, 'Inspections').click();
    for (const [tab, card] of [['Fields', 'Result'], ['Workflow', 'Approve Done'], ['General'], ['Access']]) {
      await page.getByRole('tab', { name: tab }).click();
      if (card) await opener(page, card).click();
      if (tab === 'Access') await expect(page.getByRole('table', { name: 'Who gets it' })).toBeVisible();
      await page
        .getByRole('main')
        .getByRole('heading', { level: 1 })
        .evaluate((title) => title.closest('main > *').scrollTo(0, 0));
      await check(tab);
    }

    await visit(page, '/records/assets?view=summary&by=category');
    await expect(page.getByRole('link', { name: 'Pole', exact: true })).toBeVisible();
    await check('a summary');
  });
}
