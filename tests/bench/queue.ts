// The built console sending a long queue to a server that is 300 ms away, with the user list and the sync panel open.
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import { userForm } from '#contract/users';
import { openSyncPanel, submitSignIn } from '../e2e/support/screen';
import { launchBrowser, screen, userRow } from './browser';
import { startBuiltServer } from './built-server';
import { organisation } from './data';
import { judge, median, round } from './report';

const latency = 300;
const browser = await launchBrowser();

/** Edits of the server's users and new users, in turn, as a form queues them. */
async function changesFor({ admin }, count: number) {
  const { userId: owner } = await admin.must('GET', '/user/me');
  const { list } = await admin.must('GET', '/user/page?keywords=user&pageSize=1000');
  const [{ value: roleId }] = (await admin.must('GET', '/roles/options')).slice(-1);
  return Array.from({ length: count }, (_, at) => {
    const row = list[Math.floor(at / 2)];
    const form = userForm.parse({ ...row, roleIds: row.roleIds.length > 0 ? row.roleIds : [roleId] });
    const nickname = `Changed ${at}`;
    const id = at % 2 ? crypto.randomUUID() : row.id;
    const request =
      at % 2
        ? {
            action: 'create',
            method: 'POST',
            path: '/user',
            body: { ...form, id, nickname, username: `new${at}`, mobile: '', email: '' },
          }
        : {
            action: 'update',
            method: 'PUT',
            path: `/user/${id}`,
            body: { ...form, id, nickname, base: form },
          };
    const shared = {
      resource: 'users',
      context: {},
      needs: form.roleIds,
      language: 'en',
      owner,
      madeAt: Date.now(),
    };
    return { ...request, ...shared, recordId: id, label: nickname, key: crypto.randomUUID() };
  });
}

/** Stores entries as a tab of release 2.0.0 does, and tells the open tabs. */
const enqueue = (page, entries) =>
  page.evaluate(async (entries) => {
    const opening = indexedDB.open('outpost');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const transaction = opening.result.transaction('outbox', 'readwrite');
    for (const entry of entries) transaction.objectStore('outbox').add(entry);
    await new Promise((resolve) => transaction.addEventListener('complete', resolve));
    new BroadcastChannel('outpost').postMessage('device');
  }, entries);

/** The log has one success for each change. */
async function expectAppliedOnce({ admin }, changes) {
  const logged = [];
  for (let pageNum = 1; pageNum <= 3; pageNum++) {
    const query = `module=users&outcome=success&pageSize=1000&pageNum=${pageNum}`;
    logged.push(...(await admin.must('GET', `/logs/page?${query}`)).list);
  }
  const names = logged.flatMap(({ content }) => /Changed \d+/.exec(content) ?? []);
  assert.deepEqual(names.toSorted(), changes.map(({ label }) => label).toSorted());
}

/** What it costs a page to come back online with this many changes, until it has been at rest for two seconds. */
async function reconnectWith(count: number) {
  const server = await startBuiltServer({ prepare: organisation(1000) });
  const context = await browser.newContext(screen);
  // The worker would take a share of the sending, out of sight of the page's counters.
  await context.addInitScript('delete Navigator.prototype.serviceWorker');
  const page = await context.newPage();
  const pill = (state) =>
    page.locator(`[aria-label^="Sync: ${state}"]`).waitFor({ state: 'attached', timeout: 120_000 });
  await page.goto(`${server.url}/#/system/user`);
  await submitSignIn(page, server.account);
  await page.locator(userRow).first().waitFor();
  await pill('Synced');

  const devtools = await context.newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const setOffline = (offline) =>
    devtools.send('Network.emulateNetworkConditions', {
      offline,
      latency,
      downloadThroughput: -1,
      uploadThroughput: -1,
    });
  const cpuMs = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')
      .value * 1000;

  await setOffline(true);
  await pill('Offline');
  const changes = await changesFor(server, count);
  await enqueue(page, changes);
  if (count > 0) await pill(`Offline · ${count} unsent`);
  await openSyncPanel(page);
  await setTimeout(2000);

  let requests = 0;
  page.on('request', () => requests++);
  const [cpuBefore, started] = [await cpuMs(), performance.now()];
  await setOffline(false);
  await pill('Synced');
  const seconds = (performance.now() - started) / 1000;
  await setTimeout(2000);
  await pill('Synced');
  const cpu = (await cpuMs()) - cpuBefore;

  await expectAppliedOnce(server, changes);
  await context.close();
  await server.stop();
  return { requests, cpu, seconds };
}

async function medianCpu(count: number) {
  const runs = [];
  for (let run = 0; run < 3; run++) runs.push((await reconnectWith(count)).cpu);
  return median(runs);
}

const long = await reconnectWith(2000);
judge(
  'Requests while 2,000 queued changes go',
  long.requests,
  { atMost: 199 },
  `in ${round(long.seconds)} s`,
);

// Reconnecting costs something by itself, which would flatter the long queue.
const [idle, short] = [await medianCpu(0), await medianCpu(100)];
const [ofLong, ofShort] = [(long.cpu - idle) / 2000, (short - idle) / 100];
judge(
  'Page CPU for a change, a queue of 2,000 against 100, times',
  ofLong / ofShort,
  { atMost: 1.5 },
  `${round(ofLong)} against ${round(ofShort)} ms, without the ${round(idle)} ms of reconnecting`,
);

await browser.close();
