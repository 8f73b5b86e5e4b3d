// Opening Departments and Users with 2,000 departments, against 6.
import { setTimeout } from 'node:timers/promises';
import { argon2Passwords } from '../../server/identity/passwords';
import { ensureFirstData } from '../../server/modules/first-run/first-data';
import { withStorage } from '../../server/storage';
import { submitSignIn } from '../e2e/support/screen';
import { fixtures } from '../support/server-fixtures';
import { addStopwatch, launchBrowser, screen, userRow } from './browser';
import { startBuiltServer } from './built-server';
import { judgeGrowth } from './report';
import { closeTab, menuLink, synced, timeClick } from './steps';

const teams = [
  'Sales',
  'Service',
  'Stores',
  'Finance',
  'Fleet',
  '一班',
  '二班',
  '维修组',
  '质检组',
  '调度室',
];

/** Every site has teams of the same ten names, which the console must tell apart by their paths. */
const nameOf = (number) => (number <= 110 ? `Site ${number}` : teams[number % teams.length]);

const browser = await launchBrowser();

async function device(departments) {
  const server = await startBuiltServer({
    prepare: (file) =>
      withStorage(file, async (storage) => {
        await ensureFirstData(storage);
        const { addDepartments, addUsers } = fixtures(storage, argon2Passwords());
        const ids = await addDepartments(departments - 1, nameOf);
        await addUsers(200, (number) => ({ deptId: ids[(number * 7) % ids.length] }));
      }),
  });
  const context = await browser.newContext(screen);
  await addStopwatch(context);
  const page = await context.newPage();
  await page.goto(`${server.url}/#/dashboard`);
  await submitSignIn(page, server.account);
  await synced(page);
  const devtools = await context.newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  async function workMs() {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  }
  return { server, page, workMs, costs: {} };
}

const pages = {
  Departments: { path: 'dept', selectors: [userRow] },
  Users: { path: 'user', selectors: [userRow, 'main nav [aria-posinset="7"]'] },
};

/** The time to the rows, and all the work of the page's thread until it has come to rest. */
async function openAndClose({ page, workMs }, title) {
  const { path, selectors } = pages[title];
  const before = await workMs();
  const ms = await timeClick(page, menuLink(`/system/${path}`), ...selectors);
  await setTimeout(500);
  const work = (await workMs()) - before;
  await closeTab(page, title);
  await setTimeout(200);
  return { ms, work };
}

const devices = [await device(6), await device(2000)];
for (let run = 0; run < 5; run++) {
  for (const title of Object.keys(pages)) {
    for (const one of devices) {
      await one.page.reload();
      await synced(one.page);
      // The console fetches its other parts a second after it has started.
      await setTimeout(1500);
      for (const when of ['first after a start', 'again'])
        (one.costs[`${title}, ${when}`] ??= []).push(await openAndClose(one, title));
    }
  }
}

for (const opening of Object.keys(devices[0].costs)) {
  for (const [cost, label] of [
    ['ms', 'time to the rows'],
    ['work', 'main-thread time'],
  ]) {
    const figures = devices.map(({ costs }) => costs[opening].map((one) => one[cost]));
    judgeGrowth(`${opening}: ${label}, 2,000 departments against 6`, figures, 2, 'ms');
  }
}

await browser.close();
for (const { server } of devices) await server.stop();
