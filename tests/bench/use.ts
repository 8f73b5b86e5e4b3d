// The built console in use, with 10,000 users: switching, opening and closing tabs.
import { setTimeout } from 'node:timers/promises';
import { submitSignIn } from '../e2e/support/screen';
import { addStopwatch, launchBrowser, screen, userRow } from './browser';
import { startBuiltServer } from './built-server';
import { organisation } from './data';
import { judge, median, round } from './report';
import { closeTab, heapMegabytes, homePage, menuLink, pause, synced, timeClick } from './steps';

const browser = await launchBrowser();
const server = await startBuiltServer({ prepare: organisation(10_000) });
const context = await browser.newContext(screen);
await addStopwatch(context);
const page = await context.newPage();
await page.goto(`${server.url}/#/system/user`);
await submitSignIn(page, server.account);
await synced(page);

const toHome = () => timeClick(page, menuLink('/dashboard'), homePage).finally(pause);
const toUsers = () => timeClick(page, menuLink('/system/user'), userRow).finally(pause);

const tabs = { first: [], kept: [], reopened: [] };
for (let run = 0; run < 7; run++) {
  await closeTab(page, 'Users');
  await page.reload();
  await synced(page);
  await setTimeout(3000);
  tabs.first.push(await toUsers());
  for (let turn = 0; turn < 3; turn++) {
    await toHome();
    tabs.kept.push(await toUsers());
  }
  await closeTab(page, 'Users').then(pause);
  tabs.reopened.push(await toUsers());
}
const [mount, kept, reopened] = Object.values(tabs).map(median);
judge(
  'Switch to a kept tab, share of its first mount',
  kept / mount,
  { atMost: round(1 / 3) },
  `${round(kept)} against ${round(mount)} ms; closed and opened again, ${round(reopened)}`,
);
await closeTab(page, 'Users');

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
    await timeClick(page, menuLink(`/system/${path}`), userRow);
    await closeTab(page, title);
  }
  await pause();
  const all = await heapMegabytes(page);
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
await server.stop();
