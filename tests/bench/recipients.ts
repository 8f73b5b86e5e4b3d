// A notice's recipient picker with 100,000 users against 1,000, for an author who may not list users.
import { setTimeout } from 'node:timers/promises';
import { argon2Passwords } from '../../server/identity/passwords';
import { withStorage } from '../../server/storage';
import { startLink } from '../e2e/support/link';
import { button, submitSignIn } from '../e2e/support/screen';
import { fixtures } from '../support/server-fixtures';
import { addStopwatch, launchBrowser, screen } from './browser';
import { startBuiltServer } from './built-server';
import { organisation } from './data';
import { against, inTurns, judgeGrowth, pick, runs } from './report';
import { searchKeys, synced, timeKey } from './steps';

const browser = await launchBrowser();

async function device(users) {
  let author;
  const server = await startBuiltServer({
    async prepare(file) {
      await organisation(users)(file);
      author = await withStorage(file, (storage) =>
        fixtures(storage, argon2Passwords()).addUser({
          username: 'author',
          perms: ['sys:notice:query', 'sys:notice:add'],
        }),
      );
    },
  });
  const link = await startLink(server.url);
  const context = await browser.newContext(screen);
  await addStopwatch(context);
  const page = await context.newPage();
  await page.goto(`${link.url}/#/system/notice`);
  await submitSignIn(page, author);
  await synced(page);
  return { server, link, page };
}

/** After a start, from choosing to pick recipients to the frame that shows people, if the picker is opened at once. */
async function open({ page }) {
  await page.reload();
  await synced(page);
  await button(page, 'Add notice').click();
  await page.locator('[role=dialog] [contenteditable]').waitFor();
  await setTimeout(1000);
  return page.getByRole('radio', { name: 'Departments, roles or users' }).evaluate(async (radio) => {
    const started = performance.now();
    radio.click();
    await shown('[role=dialog] [role=combobox]');
    const box = [...document.querySelectorAll('[role=dialog] [role=combobox]')].at(-1);
    box.focus();
    box.click();
    return (await shown('[role=option]')) - started;
  });
}

const type = ({ page }, key) => timeKey(page, key, '[role=listbox]');

/** Opens the picker and searches at once, which must wait until the list has been read from storage. */
async function openAndSearch(one) {
  const opening = await open(one);
  const firstKey = await type(one, 'n');
  await type(one, 'Backspace');
  return { opening, firstKey };
}

/**
 * What it costs an open picker that a user is renamed: the time from the server's reply to the new name, and the
 * bytes of all the replies that the browser gets.
 */
async function rename({ server, link, page }, run) {
  const [{ id }] = (await server.admin.must('GET', '/user/page?keywords=user00500')).list;
  await page.getByRole('combobox', { name: 'Chosen users' }).fill('user00500');
  await page.getByRole('option').first().waitFor();
  let bytes = 0;
  const stopCounting = link.intercept(/./, async ({ reachServer, answer }) => {
    const reply = await reachServer();
    bytes += reply.body.length;
    answer(reply);
  });
  const nickname = `Renamed ${run}`;
  await page.evaluate((nickname) => {
    const isRenamed = () => document.querySelector('[role=listbox]').textContent.includes(nickname);
    globalThis.renamed = painted(isRenamed).then(() => Date.now());
  }, nickname);
  await server.admin.must('PUT', `/user/${id}`, { nickname });
  const repliedAt = Date.now();
  const ms = (await page.evaluate<number>('renamed')) - repliedAt;
  await setTimeout(1500);
  stopCounting();
  return { ms, bytes };
}

const devices = [await device(1000), await device(100_000)];
const compare = (measure, figures, unit) =>
  judgeGrowth(`${measure}, 100,000 users against 1,000`, figures, 2, unit);

const first = await inTurns(devices, runs(1), openAndSearch);
console.log(`       The first opening on a device: ${against(pick(first, 'opening'), 'ms')}`);
const later = await inTurns(devices, runs(5), openAndSearch);
compare('Opening the picker after a start', pick(later, 'opening'), 'ms');
console.log(`       A key pressed as soon as it has opened: ${against(pick(later, 'firstKey'), 'ms')}`);

compare('Keystroke to people', await inTurns(devices, searchKeys, type), 'ms');

const edits = await inTurns(devices, runs(5), rename);
compare('A user edit to the picker', pick(edits, 'ms'), 'ms');
compare('Download after a user edit', pick(edits, 'bytes'), 'bytes');

await browser.close();
for (const { link, server } of devices) await link.close().then(server.stop);
