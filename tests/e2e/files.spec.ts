import { readFile } from 'node:fs/promises';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { downloadFile, photoOf, picturedReports, uploadFile } from '../support/attachments';
import { designType } from '../support/record-types';
import { sessionOf } from '../support/server-scene';
import { startReport } from './support/fault-reports';
import { test } from './support/fixtures';
import {
  button,
  drawer,
  expectSync,
  goOffline,
  goOnline,
  openSyncPanel,
  save,
  signIn,
} from './support/screen';

const secret = 'Taken at the Smiths’ house';

/** 3000 by 2000 pixels and red on the left, with EXIF that says to turn it clockwise, and where it was taken. */
async function sidewaysPhoto(page: Page) {
  const address = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 3000, height: 2000 });
    const context = canvas.getContext('2d');
    for (const [at, colour] of ['red', 'blue'].entries()) {
      context.fillStyle = colour;
      context.fillRect(at * 1500, 0, 1500, 2000);
    }
    return canvas.toDataURL('image/jpeg');
  });
  const plain = Buffer.from(address.split(',')[1], 'base64');
  // A TIFF header and one tag: orientation, 6.
  const orientation = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');
  const exif = Buffer.concat([Buffer.from('Exif\0\0'), orientation, Buffer.from(secret)]);
  const segment = Buffer.from([0xff, 0xe1, 0, exif.length + 2]);
  const buffer = Buffer.concat([plain.subarray(0, 2), segment, exif, plain.subarray(2)]);
  return { name: 'pole.jpeg', mimeType: 'image/jpeg', buffer };
}

/** A picture's size, the colour at its top and at its bottom, and how many of its pixels are dark. */
const inspect = (page: Page, bytes: Buffer) =>
  page.evaluate(
    async (values) => {
      const bitmap = await createImageBitmap(new Blob([new Uint8Array(values)]));
      const { width, height } = bitmap;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const colourAt = (y) => (context.getImageData(width / 2, y, 1, 1).data[0] > 200 ? 'red' : 'blue');
      const dark = context
        .getImageData(0, 0, width, height)
        .data.filter((value, at) => at % 4 === 0 && value < 100);
      return { width, height, top: colourAt(5), bottom: colourAt(height - 5), dark: dark.length };
    },
    [...bytes],
  );

const expectAccessible = async (page: Page) =>
  expect((await new AxeBuilder({ page }).include('[role=dialog]').analyze()).violations).toEqual([]);

/** Designs a type that holds files. Returns a session at the office, and a way to read the type's one record there. */
async function officeOf(server) {
  const office = await sessionOf(server);
  const type = await designType(office, picturedReports);
  return { office, type, onlyRecord: async () => (await office.must(type.api.page)).list[0] };
}

const expectInk = async (page: Page, signature: Buffer) =>
  expect((await inspect(page, signature)).dark).toBeGreaterThan(300);

test.use({ viewport: { width: 390, height: 844 }, reducedMotion: 'reduce' });

test('a photo and a signature made offline outlast a draft and a reload, and arrive upright and bare', async ({
  page,
  link,
  server,
  admin,
  otherBrowser,
}) => {
  const { office, onlyRecord } = await officeOf(server);
  await signIn(page, admin, '/records/faults');
  await goOffline(page, link);

  const form = await startReport(page, 'Pole 12');
  const broken = { name: 'broken.jpg', mimeType: 'image/jpeg', buffer: Buffer.from('not a photo') };
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(form, 'Choose photos').click(),
  ]);
  await chooser.setFiles([broken, await sidewaysPhoto(page)]);
  await expect(form.getByRole('alert')).toContainText('“broken.jpg” is not a photo');

  await button(form, 'Sign').click();
  const pad = drawer(page, 'Signed by');
  await button(pad, 'Use this signature').click();
  await expect(pad.getByRole('alert')).toHaveText('Draw your signature, or type your name.');
  await expectAccessible(page);
  const { x, y } = await pad.getByRole('img').boundingBox();
  await page.mouse.move(x + 30, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 150, y + 40, { steps: 8 });
  await page.mouse.move(x + 280, y + 120, { steps: 8 });
  await page.mouse.up();
  await button(pad, 'Use this signature').click();
  await expect(form.locator('img[alt=Signature]')).toBeVisible();
  await expectAccessible(page);

  // As when a tablet ends the page.
  await page.reload();
  await expect(form.locator('img[alt="Photo 1"]')).toBeVisible();
  await save(form);
  await page.reload();
  const panel = await openSyncPanel(page);
  await expect(panel.getByRole('region', { name: 'Files on their way' })).toContainText(
    'pole.jpg, of “Pole 12”',
  );
  await button(panel, 'Close').click();

  const release = link.intercept(/^POST \/prod-api\/attachments/, ({ drop }) => drop());
  await goOnline(page, link);
  await signIn(otherBrowser, admin, '/records/faults');
  await expect(otherBrowser.getByRole('img', { name: 'Photo 1: Photo on its way' })).toBeVisible();
  release();
  await goOnline(page, link);
  await expectSync(page, 'Synced');
  await expect(otherBrowser.locator('img[alt="Photo 1"]')).toBeVisible();

  const row = await onlyRecord();
  const photo = await downloadFile(office, row.photos[0]);
  expect(await inspect(page, photo)).toMatchObject({ width: 1067, height: 1600, top: 'red', bottom: 'blue' });
  expect([photo.includes('Exif'), photo.includes(secret)]).toEqual([false, false]);
  await expectInk(page, await downloadFile(office, row.signed));

  // The other device is the same user's, so it has fetched the whole photo ahead.
  await expectSync(otherBrowser, 'Synced');
  await goOffline(otherBrowser, link);
  await otherBrowser.goto(`/#/records/faults/${String(row.id)}`);
  await button(otherBrowser, 'Photo 1').click();
  await expect(drawer(otherBrowser, 'Photo 1 of 1').getByRole('img')).toHaveJSProperty('naturalHeight', 1600);
  await expectAccessible(otherBrowser);
});

test('a name can be typed as a signature, and saving waits for a photo that is still being read', async ({
  page,
  server,
  admin,
}) => {
  const { office, onlyRecord } = await officeOf(server);
  await signIn(page, admin, '/records/faults');
  const form = await startReport(page, 'Pole 13');

  await button(form, 'Sign').press('Enter');
  await expect(drawer(page, 'Signed by')).toBeFocused();
  await page.keyboard.press('Tab');
  await page.keyboard.type('Kim Lee\n');
  await expect(button(form, 'Sign again')).toBeFocused();

  await page.evaluate(() => {
    const read = createImageBitmap;
    const saving = new Promise((resolve) => addEventListener('submit', resolve, true));
    globalThis.createImageBitmap = (file) => saving.then(() => read(file));
  });
  await form.locator('input[capture]').setInputFiles(await sidewaysPhoto(page));
  await save(form);
  await expectSync(page, 'Synced');

  const row = await onlyRecord();
  expect(row.attachments[row.photos[0]]).toMatchObject({ arrived: true });
  await expectInk(page, await downloadFile(office, row.signed));
});

test('the export menu gives a zip with the files of the records that the list shows', async ({
  page,
  server,
  admin,
}) => {
  const { office, type } = await officeOf(server);
  const [shown, other] = [photoOf(), photoOf()];
  for (const [title, file] of Object.entries({ Pole: shown, Cable: other })) {
    await office.must(type.api.create, { body: { title, papers: [file.id] } });
    await uploadFile(office, file);
  }
  await page.setViewportSize({ width: 1280, height: 800 });
  await signIn(page, admin, '/records/faults?keywords=Pole');
  await button(page, 'Export').click();
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: /zip/ }).click(),
  ]);

  expect(download.suggestedFilename()).toMatch(/\.zip$/);
  const zip = unzipSync(await readFile(await download.path()));
  expect(Object.keys(zip)).toEqual([expect.stringMatching(/\.xlsx$/), 'F-1/1-pole.jpg']);
  expect(Buffer.from(zip['F-1/1-pole.jpg'])).toEqual(shown.content);
});

test('of two signatures that clash, each is shown as its picture', async ({
  page,
  server,
  admin,
  otherBrowser,
}) => {
  const { office, type } = await officeOf(server);
  const { id } = await office.must(type.api.create, { body: { title: 'Pole 14' } });
  async function signAs(device: Page, name: string) {
    await button(device, 'Edit').click();
    const form = drawer(device, 'Edit fault report');
    await button(form, 'Sign').click();
    await drawer(device, 'Signed by').getByRole('textbox').fill(name);
    await button(device, 'Use this signature').click();
    await expect(button(form, 'Sign again')).toBeVisible();
    return form;
  }
  for (const device of [page, otherBrowser]) await signIn(device, admin, `/records/faults/${id}`);
  const form = await signAs(page, 'Kim');
  await save(await signAs(otherBrowser, 'Lee'));
  await expectSync(otherBrowser, 'Synced');
  await button(form, 'Save').click();

  for (const side of ['Yours', 'Theirs'])
    await expect(form.locator('label', { hasText: side }).locator('img[alt=Signature]')).toBeVisible();
});
