// Reports with photos, made offline in the built console, going through a slow link that is cut every few seconds.
import assert from 'node:assert/strict';
import { button, drawer, field, save, submitSignIn } from '../e2e/support/screen';
import { picturedReports } from '../support/attachments';
import { launchBrowser, screen } from './browser';
import { startBuiltServer } from './built-server';
import { judge, round } from './report';
import { startThinLink } from './thin-link';

const reports = Number(process.env.BENCH_REPORTS ?? 20);
const photosEach = 3;

const server = await startBuiltServer();
const { admin } = server;
await admin.must('POST', '/record-types', picturedReports);
const link = await startThinLink(server.url, 100);
const browser = await launchBrowser();
const page = await (await browser.newContext(screen)).newPage();
const pill = (state, timeout = 120_000) =>
  page.locator(`[aria-label^="Sync: ${state}"]`).waitFor({ state: 'attached', timeout });

/** Small for a photo, at about 100 kB once scaled, so that what each file costs besides its bytes weighs the more. */
async function drawPhoto(number: number) {
  const address = await page.evaluate((hue) => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 1600, height: 1200 });
    const context = canvas.getContext('2d');
    for (let shape = 0; shape < 200; shape++) {
      context.fillStyle = `hsl(${hue + Math.random() * 90} 50% ${20 + Math.random() * 60}%)`;
      context.beginPath();
      context.arc(Math.random() * 1600, Math.random() * 1200, 20 + Math.random() * 150, 0, 7);
      context.fill();
    }
    return canvas.toDataURL('image/jpeg');
  }, number * 40);
  return { name: 'image.jpg', mimeType: 'image/jpeg', buffer: Buffer.from(address.split(',')[1], 'base64') };
}

await page.goto(`${link.url}/#/records/faults`);
await submitSignIn(page, server.account);
await pill('Synced');
link.cut();
await page.evaluate(() => void dispatchEvent(new Event('offline')));
await pill('Offline');

const photos = await Promise.all(Array.from({ length: photosEach }, (_, at) => drawPhoto(at)));
for (let number = 1; number <= reports; number++) {
  await button(page, 'Add fault report').first().click();
  const form = drawer(page, 'Add fault report');
  await field(form, 'Title').fill(`Pole ${number} leans`);
  await form.locator('input[multiple][accept]').setInputFiles(photos);
  await form.getByText(`${photosEach} added.`).waitFor();
  await save(form);
}

const queued = await page.evaluate(async () => {
  const opening = indexedDB.open('outpost');
  await new Promise((resolve) => opening.addEventListener('success', resolve));
  const reading = opening.result.transaction('outbox').objectStore('outbox').getAll();
  await new Promise((resolve) => reading.addEventListener('success', resolve));
  return reading.result.filter(({ bytes }) => !bytes);
});
const files = queued.filter(({ sha256 }) => sha256);
const ownBytes = queued.reduce(
  (sum, { body, size, thumbnailSize }) => sum + (body ? JSON.stringify(body).length : size + thumbnailSize),
  0,
);
assert.equal(files.length, reports * photosEach);

const listed = () => admin.must('GET', '/records/faults/page?pageSize=100');
let atFirstPiece: Promise<{ total: number }> | undefined;
link.listen((start) => {
  if (start.startsWith('POST /prod-api/attachments/')) atFirstPiece ??= listed();
});
const done = new AbortController();
const started = performance.now();
const carrying = link.runBadly(200_000 / 8, done.signal);
await page.evaluate(() => void dispatchEvent(new Event('online')));
const arrived = async () =>
  (await listed()).list.flatMap((row) => Object.values(row.attachments)).filter((file) => file.arrived)
    .length;
while ((await arrived()) < files.length) {
  assert.ok(performance.now() - started < 1_800_000, 'The photos are still not in');
  await page.waitForTimeout(500);
}
// What the console has put off until now is part of the cost.
await pill('Synced');
done.abort();
const seconds = (performance.now() - started) / 1000;
const { cuts, up, down } = await carrying;

for (const { id, sha256 } of files) {
  const parts = [
    await admin.must('GET', `/attachments/${id}/content`),
    await admin.must('GET', `/attachments/${id}/thumbnail`),
  ];
  assert.equal(
    Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.concat(parts))).toString('hex'),
    sha256,
  );
}

judge(
  `Bytes sent for ${reports} reports with ${photosEach} photos each, over their own, times`,
  up / ownBytes,
  { atMost: 1.3 },
  `${round(up / 1e6)} MB for ${round(ownBytes / 1e6)} MB, in ${round(seconds)} s with ${cuts} cuts; with the ${round(down / 1e6)} MB that came back, ${round((up + down) / ownBytes)} times`,
);
judge('Reports that were in when the first piece of a photo left', (await atFirstPiece).total, {
  atLeast: reports,
});

await browser.close();
link.close();
await server.stop();
