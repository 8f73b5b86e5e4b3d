import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { button, drawer, prefer, signIn, visit } from './support/screen';

test.use({ hasWorker: false });

async function expectNoFaults(page, scope) {
  const axe = new AxeBuilder({ page }).setLegacyMode().withTags(['wcag2a', 'wcag2aa', 'wcag22aa']);
  expect((await axe.include(scope).analyze()).violations).toEqual([]);
}

/** The text of the row in the middle of the window. A spacer there has none. */
const middleRow = (page) =>
  page.evaluate(
    () => document.elementFromPoint(innerWidth / 2, innerHeight / 2).closest('[data-index], ul')?.textContent,
  );

test('a long tree draws what is in view, and keeps the focus and its place', async ({
  page,
  server,
  admin,
}) => {
  await server.addDepartments(400);
  await signIn(page, admin, '/system/dept');
  const rows = page.locator('main [data-index]:visible');
  const last = page.getByRole('checkbox', { name: 'Select Unit 110', exact: true });
  await expect(page.getByRole('table')).toHaveAttribute('aria-rowcount', '402');

  await page.getByRole('checkbox', { name: 'Select HQ' }).focus();
  await page.keyboard.press('End');
  await expect(last).toBeFocused();
  await expect(last).toBeInViewport();
  await page.getByRole('table').hover({ position: { x: 300, y: 20 }, force: true });
  await page.mouse.wheel(0, 8000);
  await expect.poll(() => middleRow(page)).toMatch(/^Unit [23]\d\d/);
  await expect(last).toBeFocused();
  expect(await rows.count()).toBeLessThan(30);
  await expectNoFaults(page, 'main');

  const before = await middleRow(page);
  await visit(page, '/system/user');
  await page.getByRole('navigation', { name: 'Departments' }).getByRole('button', { name: /^HQ/ }).focus();
  await page.keyboard.press('End');
  await expect(page.getByRole('button', { name: /^Unit 110/ })).toBeInViewport();
  await visit(page, '/system/dept');
  await expect.poll(() => middleRow(page)).toBe(before);

  await page
    .getByRole('button', { name: /^Edit Unit/ })
    .nth(8)
    .click();
  const form = drawer(page, 'Edit department');
  const parent = form.getByRole('combobox', { name: 'Parent department' });
  await parent.click();
  await expect(form.getByRole('option', { selected: true })).toBeInViewport();
  await page.keyboard.press('End');
  const option = form.getByRole('option', { name: 'Unit 110' });
  await expect(option).toBeInViewport({ ratio: 0.9 });
  await expect(parent).toHaveAttribute('aria-activedescendant', await option.getAttribute('id'));
  await expectNoFaults(page, '[role=dialog]');
  await page.keyboard.press('Escape');
  await button(form, 'Cancel').click();

  await page.setViewportSize({ width: 320, height: 640 });
  await prefer(page, { size: 'large' });
  await button(page, 'Collapse HQ').focus();
  await page.keyboard.press('End');
  await expect(button(page, 'More for Unit 110')).toBeInViewport();
  await page.keyboard.press('Home');
  await button(page, 'Collapse HQ').press('Enter');
  await expect(rows).toHaveCount(1);
  await page.keyboard.press('Enter');
  await expect(button(page, 'Collapse HQ')).toBeFocused();
  await expect(button(page, 'More for Unit 1')).toBeInViewport();
});
