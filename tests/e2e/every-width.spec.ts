import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { layoutFaults } from './support/layout-faults';
import { button, prefer, signIn } from './support/screen';
import { eachDrawer, eachPage, pagesOf } from './support/tour';

// A finger's controls are the larger ones.
test.use({ hasWorker: false, hasTouch: true });
test.describe.configure({ timeout: 360_000 });

/** Small phones, tablets, and the first width of each design: tables, a sidebar, more columns, a panel beside the list. */
const widths = [320, 360, 640, 768, 820, 992, 1200, 1280];
/** Each page takes those that it knows. */
const filters = 'status=1&module=notices&outcome=success&operator=admin&from=2020-11-28&to=2099-12-28';
const longTitle = 'Depots and pumping stations of the northern region';

async function expectTidy(page, place) {
  // A page takes a few frames to follow its window.
  await expect
    .configure({ soft: true })
    .poll(() => page.evaluate(layoutFaults), { message: place, timeout: 5000 })
    .toEqual([]);
}

test('no page is squeezed, cut or covered, at any width, size or layout', async ({ page, server, admin }) => {
  await server.addUsers(45);
  await server.addMenu({ name: longTitle, routePath: '/depots', component: 'system/dept/index' });
  // A session that the page can end.
  await server.signIn();
  const paths = (await pagesOf(server)).map((path) => `${path}${path.includes('?') ? '&' : '?'}${filters}`);
  await signIn(page, admin, '/profile');

  await eachPage(page, paths, async (path) => {
    const tick = page.getByRole('checkbox', { name: 'Select all on this page' });
    if (await tick.isVisible()) await tick.check();
    const moreFilters = button(page, 'Filters').and(page.locator('[aria-expanded=false]'));

    for (const width of widths) {
      await page.setViewportSize({ width, height: 700 });
      for (const size of ['small', 'large', 'default']) {
        await prefer(page, { size });
        if (width === widths[0] && (await moreFilters.isVisible())) await moreFilters.click();
        await expectTidy(page, `${path}, ${width} px, ${size}`);
      }
    }

    // Under 992 px the layouts are one and the same, unless the device is set to desktop.
    await page.setViewportSize({ width: 820, height: 700 });
    for (const layout of ['top', 'mix', 'left']) {
      await prefer(page, { layout, device: 'desktop', size: 'large' });
      await expectTidy(page, `${path}, ${layout}`);
    }
    await prefer(page, { device: 'auto', size: 'default' });
  });
});

test('every drawer fits the smallest phone at the largest size', async ({ page, server, admin }) => {
  const paths = await pagesOf(server);
  await signIn(page, admin);
  await prefer(page, { size: 'large' });
  const desktop = page.viewportSize();
  await eachDrawer(page, paths, async (place) => {
    await page.setViewportSize({ width: 320, height: 700 });
    await expectTidy(page, place);
    await page.setViewportSize(desktop);
  });
});

test('a long address breaks no short code or name in the Menus table', async ({ page, server, admin }) => {
  await server.addMenu({ name: 'Link', type: 3, routePath: `https://example.com/${'x'.repeat(300)}` });
  await signIn(page, admin, '/system/menu');
  await prefer(page, { size: 'large' });
  await page.setViewportSize({ width: 1024, height: 700 });
  for (const word of ['/system', 'sys:session:query', 'Departments']) {
    const lines = () =>
      page
        .getByRole('table')
        .getByText(word, { exact: true })
        .evaluate((box) => {
          const text = new Range();
          text.selectNode(box.firstChild);
          return text.getClientRects().length;
        });
    await expect.poll(lines, { message: word }).toBe(1);
  }
});
