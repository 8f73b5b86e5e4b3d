// The built console in use: typing in a list, loading a large one, and switching, opening and closing tabs.
import { setTimeout } from 'node:timers/promises';
import { submitSignIn } from '../e2e/support/screen';
import { addStopwatch, launchBrowser, screen, userRow } from './browser';
import { startBuiltServer } from './built-server';
import { organisation } from './data';
import { judge, median, round } from './report';

const browser = await launchBrowser();
const synced = (page) => page.getByLabel('Sync: Synced').waitFor({ timeout: 120_000 });
/** Lets what the last step set off come to rest. */
const pause = () => setTimeout(400);

/** A device on the user list. Its first download waits until the page is at rest, to be watched by itself. */
async function device(users) {
  const server = await startBuiltServer({ prepare: organisation(users) });
  const context = await browser.newContext(screen);
  await addStopwatch(context);
  const page = await context.newPage();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await context.route('**/sync/users*', (route) => held.then(() => route.continue()));
  await page.goto(`${server.url}/#/system/user`);
  await submitSignIn(page, server.account);
  await page.locator(userRow).first().waitFor();
  await setTimeout(6000);
  await page.evaluate('longTasks.length = 0');
  release();
  await synced(page);
  await context.unrouteAll();
  await pause();
  return {
    server,
    context,
    page,
    longTasks: await page.evaluate('longTasks.map((task) => Math.round(task.duration))'),
  };
}

/** From the key going down to the frame that shows other rows. */
async function keystroke(page, key) {
  await page.evaluate(() => {
    const now = () => document.querySelector('main').textContent;
    const before = now();
    globalThis.typed = new Promise((resolve) =>
      addEventListener(
        'keydown',
        ({ timeStamp }) => resolve(painted(() => now() !== before).then((at) => at - timeStamp)),
        {
          once: true,
          capture: true,
        },
      ),
    );
  });
  await page.keyboard.press(key);
  return page.evaluate('typed').finally(pause);
}

const [few, many] = [await device(100), await device(10_000)];
judge('Long tasks while 10,000 users load', many.longTasks.length, { atMost: 0 }, many.longTasks.join(', '));

const typing = [[], []];
for (const { context, page } of [few, many]) {
  await context.setOffline(true);
  await page.getByRole('searchbox', { name: 'Name, username or mobile' }).focus();
}
for (const key of Array.from({ length: 4 }, () => ['n', 'a', 'Backspace', 'Backspace']).flat())
  for (const [at, { page }] of [few, many].entries()) typing[at].push(await keystroke(page, key));
const [short, long] = typing.map(median);
const detail = `${round(long)} against ${round(short)} ms; the first key ${round(typing[1][0])} against ${round(typing[0][0])}`;
judge('Keystroke to rows, 10,000 users against 100, times', long / short, { atMost: 2 }, detail);
await few.context.close();
await few.server.stop();

const { page, context } = many;
await context.setOffline(false);
await synced(page);

/** From a click to the frame that shows the selector. */
const click = (target, selector) =>
  page.evaluate(
    async ([target, selector]) => {
      const started = performance.now();
      document.querySelector(target).click();
      return (await shown(selector)) - started;
    },
    [target, selector],
  );
const menu = (path) => `nav[aria-label=Menu] a[href^="#${path}"]`;
const closeTab = (title) =>
  click(`[aria-label="Close ${title}"]`, 'main section[aria-label="People online"]');
const home = () => click(menu('/dashboard'), 'main section[aria-label="People online"]');

const toUsers = () => click(menu('/system/user'), userRow).finally(pause);

const tabs = { first: [], kept: [], reopened: [] };
for (let run = 0; run < 7; run++) {
  await closeTab('Users');
  await page.reload();
  await synced(page);
  await setTimeout(3000);
  tabs.first.push(await toUsers());
  for (let turn = 0; turn < 3; turn++) {
    await home().then(pause);
    tabs.kept.push(await toUsers());
  }
  await closeTab('Users').then(pause);
  tabs.reopened.push(await toUsers());
}
const [mount, kept, reopened] = Object.values(tabs).map(median);
judge(
  'Switch to a kept tab, share of its first mount',
  kept / mount,
  { atMost: round(1 / 3) },
  `${round(kept)} against ${round(mount)} ms; closed and opened again, ${round(reopened)}`,
);
await closeTab('Users');

const devtools = await context.newCDPSession(page);
const lists = Object.entries({
  user: 'Users',
  role: 'Roles',
  dept: 'Departments',
  dict: 'Dictionaries',
  config: 'Config',
});

/** V8 keeps the code that it compiles on the same heap. */
async function compiledCodeBytes() {
  const chunks = [];
  devtools.on('HeapProfiler.addHeapSnapshotChunk', ({ chunk }) => chunks.push(chunk));
  await devtools.send('HeapProfiler.takeHeapSnapshot');
  devtools.removeAllListeners('HeapProfiler.addHeapSnapshotChunk');
  const { snapshot, nodes } = JSON.parse(chunks.join(''));
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta;
  let bytes = 0;
  for (let at = 0; at < nodes.length; at += fields.length)
    if (types[nodes[at]] === 'code') bytes += nodes[at + fields.indexOf('self_size')];
  return bytes;
}

async function heapAfter(tabs) {
  for (let opened = 0; opened < tabs; opened++) {
    const [path, title] = lists[opened % lists.length];
    await click(menu(`/system/${path}`), userRow);
    await closeTab(title);
  }
  await pause();
  for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
  const all = (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6;
  return { all, rest: all - (await compiledCodeBytes()) / 1e6 };
}
const [after20, after200] = [await heapAfter(20), await heapAfter(180)];
judge(
  'Heap after 200 tabs against 20, times',
  after200.all / after20.all,
  { atMost: 1.1 },
  `${round(after200.all)} against ${round(after20.all)} MB; without compiled code, ${round(after200.rest)} against ${round(after20.rest)}`,
);

await browser.close();
await many.server.stop();
