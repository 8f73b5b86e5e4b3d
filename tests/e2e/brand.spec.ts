import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { button, drawer, expectSync, fill, heading, signIn } from './support/screen';

const logo = {
  name: 'logo.svg',
  mimeType: 'image/svg+xml',
  buffer: Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" onload="reportError(1)"><rect width="1" height="1" fill="#c00"/></svg>',
  ),
};

const middleOf = (page, address) =>
  page.evaluate(async (url) => {
    const image = await createImageBitmap(await (await fetch(url)).blob());
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    context.drawImage(image, -image.width / 2, -image.height / 2);
    return context.getImageData(0, 0, 1, 1).data.join();
  }, address);

test('an installed console follows a new name, logo and colour, and starts with them offline', async ({
  page,
  otherBrowser: editor,
  link,
  admin,
}) => {
  await signIn(page, admin, '/system/role');
  await expectSync(page, 'Synced');
  await signIn(editor, admin, '/system/config');
  await button(editor, 'Name and logo').click();
  const form = drawer(editor, 'Name and logo');
  await fill(form, { Name: '北港', 'English name': 'Northport', Colour: '#0b7a55' });
  await form.locator('[type=file]').setInputFiles(logo);
  await expect(button(form, 'Remove the logo')).toBeVisible();
  await button(form, 'Save').click();
  await expect(page).toHaveTitle('Roles · Northport');
  const keptName = () =>
    page.evaluate(
      async () => (await (await caches.match('manifest.webmanifest', { ignoreVary: true })).json()).name,
    );
  await expect.poll(keptName).toBe('Northport');
  const logoAddress = await page.locator('link[rel=icon]').getAttribute('href');
  expect(await middleOf(page, logoAddress)).toBe('204,0,0,255');

  link.cut();
  await page.addInitScript(() => {
    globalThis.titles = new Set();
    new MutationObserver(() => globalThis.titles.add(document.title)).observe(document, {
      childList: true,
      subtree: true,
    });
  });
  await page.reload();
  await expect(heading(page, 'Roles')).toBeVisible();
  expect(await page.evaluate(() => [...globalThis.titles].filter(Boolean))).toEqual([
    'Northport',
    'Roles · Northport',
  ]);
  await expect(page.locator('html')).toHaveCSS('--primary', '#0b7a55');
  expect(await middleOf(page, logoAddress)).toBe('204,0,0,255');
  expect(await page.evaluate(async () => (await (await fetch('manifest.webmanifest')).json()).name)).toBe(
    'Northport',
  );
});
