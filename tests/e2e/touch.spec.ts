import { expect, type Locator, type Page } from '@playwright/test';
import { inspection, templates } from '#contract/records/templates';
import { designType } from '../support/record-types';
import { sessionOf } from '../support/server-scene';
import { test } from './support/fixtures';
import { addDepartment, button, drawer, signIn } from './support/screen';
import { pinField, shareFromDevicesPage } from './support/shared';

test.use({ hasWorker: false, hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });

/** A small phone on its side, under the browser's own bar. */
const sideways = { width: 667, height: 330 };

async function expectWholeInView(...parts: Locator[]) {
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 1 });
}

async function startInspection(page: Page, server, admin) {
  const office = await sessionOf(server);
  // An inspection links to the register of assets, which is the last.
  for (const template of templates.toReversed()) await designType(office, template);
  await signIn(page, admin, `/records/${inspection.key}`);
  await button(page, 'Add inspection').tap();
  return drawer(page, 'Add inspection');
}

test('one tap goes from a picker’s open list to another’s', async ({ page, server, admin }) => {
  const form = await startInspection(page, server, admin);
  const [asset, inspector] = ['Asset', 'Inspector'].map((name) => form.getByRole('combobox', { name }));
  await inspector.tap();
  await expect(page.getByRole('option').first()).toBeVisible();

  await asset.tap();
  await expect(inspector).toHaveAttribute('aria-expanded', 'false');
  await expect(asset).toHaveAttribute('aria-expanded', 'true');
  await expect(asset).toBeFocused();
});

test('a toast leaves the header’s buttons in view', async ({ page, admin }) => {
  await signIn(page, admin, '/system/dept');
  await addDepartment(page, 'North depot', 'north');
  const note = await page.locator('[data-toasts]').getByRole('status').boundingBox();
  const header = await page.getByRole('banner').boundingBox();
  expect(note.y).toBeGreaterThanOrEqual(header.y + header.height);
});

test('a list has two lines above its rows on a tablet, and even columns of filters on a phone', async ({
  page,
  server,
  admin,
}) => {
  await button(await startInspection(page, server, admin), 'Cancel').tap();
  const boxOf = (name) => button(page, name).boundingBox();

  await button(page, 'Filters').tap();
  const [mine, state, saved, exporting] = await Promise.all(
    ['Assigned to me', 'State', 'Saved filters', 'Export'].map(boxOf),
  );
  expect(state.y).toBe(mine.y);
  expect(state.width).toBeCloseTo(mine.width, 0);
  expect(exporting.y).toBeGreaterThan(saved.y + saved.height);

  await page.setViewportSize({ width: 768, height: 1024 });
  await expect(button(page, 'Columns')).toBeVisible();
  const [columns, more, add] = await Promise.all(['Columns', 'More filters', 'Add inspection'].map(boxOf));
  const search = await page.getByRole('searchbox').boundingBox();
  expect([columns.y, more.y]).toEqual([search.y, search.y]);
  expect(add.y).toBeLessThan((await page.getByRole('heading', { level: 1 }).boundingBox()).y);
});

test('on its side, a phone shows a signature’s sheet with its buttons', async ({ page, server, admin }) => {
  const form = await startInspection(page, server, admin);
  await page.setViewportSize(sideways);
  await button(form, 'Sign').tap();
  const dialog = drawer(page, 'Signature');
  const use = button(dialog, 'Use this signature');
  await expectWholeInView(dialog.locator('canvas'), use);

  await use.tap();
  await expectWholeInView(dialog.getByRole('alert'), dialog.locator('canvas'), use);
});

test('on its side, a phone shows the whole PIN pad', async ({ page, admin }) => {
  await signIn(page, admin, '/system/device');
  await page.setViewportSize(sideways);
  await shareFromDevicesPage(page);
  await button(page, '1').tap();
  await button(page, 'Continue').tap();
  await expectWholeInView(
    page.getByRole('heading'),
    pinField(page),
    page.getByRole('alert'),
    button(page, '1'),
    button(page, 'Continue'),
  );
});

test('on its side, a phone gives the chat’s messages two fifths of its height', async ({ page, admin }) => {
  await page.setViewportSize(sideways);
  await signIn(page, admin, '/chat');
  const { height } = await page.getByRole('log', { name: 'Messages' }).boundingBox();
  expect(height).toBeGreaterThan(sideways.height * 0.4);
  await expectWholeInView(button(page, 'Send'));
});
