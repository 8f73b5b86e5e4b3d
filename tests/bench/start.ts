// How long the built console takes to start in Chromium, cold and installed, with 10,000 users on the server.
import { submitSignIn } from '../e2e/support/screen';
import { addStopwatch, launchBrowser, link, screen, throttle, timeLoad, userRow } from './browser';
import { startBuiltServer } from './built-server';
import { organisation } from './data';
import { judge, median, round } from './report';

const runs = 7;
const server = await startBuiltServer({ prepare: organisation(10_000) });
const browser = await launchBrowser();
const userList = `${server.url}/#/system/user`;

async function cold(name, url, selector, { kilobytes, roundTrips, localStorage = [] }) {
  const loads = [];
  for (let run = 0; run < runs; run++) {
    const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
    const context = await browser.newContext({ ...screen, storageState });
    await addStopwatch(context);
    const page = await context.newPage();
    const bytesBy = await throttle(page);
    const ms = await timeLoad(page, url, selector);
    loads.push({ ms, bytes: await bytesBy(ms) });
    await context.close();
  }
  const [ms, bytes] = ['ms', 'bytes'].map((figure) => median(loads.map((load) => load[figure])));
  const floorMs = bytes / link.bytesPerMs + roundTrips * link.roundTripMs;
  judge(`Cold, to ${name}: kB`, bytes / 1000, { atMost: kilobytes });
  judge(
    `Cold, to ${name}: times the wire floor`,
    ms / floorMs,
    { atMost: 1.3 },
    `${round(ms)} against ${round(floorMs)} ms`,
  );
}

await cold('the sign-in form', server.url, 'input[type=password]', { kilobytes: 200, roundTrips: 3 });
await cold('the first user row', userList, userRow, {
  kilobytes: 330,
  roundTrips: 4,
  localStorage: [
    { name: 'access_token', value: server.admin.accessToken },
    { name: 'refresh_token', value: server.admin.refreshToken },
  ],
});

const installed = await browser.newContext(screen);
await addStopwatch(installed);
const first = await installed.newPage();
await first.goto(userList);
await submitSignIn(first, server.account);
await first.getByLabel('Sync: Synced').waitFor({ timeout: 120_000 });
await first.close();

const conditions = {
  loopback: () => {},
  'the slow link': throttle,
  // A stopped process still has its connections accepted, and never answers them.
  'a server that never answers': () => server.signal('SIGSTOP'),
};
const times = Object.fromEntries(Object.keys(conditions).map((name) => [name, []]));
for (let run = -1; run < runs; run++) {
  for (const [name, impose] of Object.entries(conditions)) {
    const page = await installed.newPage();
    await impose(page);
    const ms = await timeLoad(page, userList, userRow).finally(() => server.signal('SIGCONT'));
    if (run >= 0) times[name].push(ms);
    await page.close();
  }
}
const { loopback, ...others } = times;
for (const [name, all] of Object.entries(others)) {
  const detail = `${round(median(all))} against ${round(median(loopback))} ms`;
  judge(`Installed, on ${name}: times loopback`, median(all) / median(loopback), { atMost: 1.15 }, detail);
}

await browser.close();
await server.stop();
