// How long the installed console takes to show its first user row and to answer a key, against release 2.0.0.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { submitSignIn } from '../e2e/support/screen';
import { judgeGain, startWithBaseline } from './baseline';
import { addStopwatch, launchProfile, throttle, timeLoad, userRow } from './browser';
import { inTurns, judgeGrowth, runs } from './report';
import { searchKeys, synced, timeKey } from './steps';

const profiles = mkdtempSync(join(tmpdir(), 'outpost-bench-'));

/** A page stays open for long enough to finish its background work, as it would in use. */
const visitMs = 3000;

async function open({ context, server }, prepare?) {
  const page = await context.newPage();
  // A new tab is busy for a moment, with work that is not the console's.
  await sleep(500);
  await prepare?.(page);
  const ms = await timeLoad(page, `${server.url}/#/system/user`, userRow).finally(() =>
    server.signal('SIGCONT'),
  );
  await sleep(visitMs);
  return { page, ms };
}

async function timeStart(device, prepare?) {
  const { page, ms } = await open(device, prepare);
  await page.close();
  return ms;
}

/** A device that has stored the console and its lists, and has started it once. */
async function install(server) {
  const context = await launchProfile(mkdtempSync(join(profiles, 'profile-')));
  await addStopwatch(context);
  const page = await context.newPage();
  await page.goto(`${server.url}/#/system/user`);
  await submitSignIn(page, server.account);
  await synced(page);
  await sleep(visitMs);
  await page.close();
  const device = { context, server };
  await timeStart(device);
  return device;
}

async function withDevices(users: number, measure) {
  const devices = [];
  for (const server of await startWithBaseline(users)) devices.push(await install(server));
  await measure(devices);
  for (const { context, server } of devices) {
    await context.close();
    await server.stop();
  }
}

const starts = (devices, prepare) => inTurns(devices, runs(5), (device) => timeStart(device, prepare));

async function slowProcessor(page) {
  await throttle(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Emulation.setCPUThrottlingRate', { rate: 4 });
}

await withDevices(40, async (devices) => {
  judgeGain('Installed, to the first row of 40 users', await starts(devices, throttle), 0.5);
  judgeGain('The same with the processor 4 times slower', await starts(devices, slowProcessor), 0.5);
});

await withDevices(10_000, async (devices) => {
  judgeGain('Installed, to the first row of 10,000 users', await starts(devices, throttle), 0.4);

  const [, device] = devices;
  // A stopped process still has its connections accepted, and never answers them.
  const stopServer = () => device.server.signal('SIGSTOP');
  const [loopback, slow, silent] = await inTurns([undefined, throttle, stopServer], runs(5), (prepare) =>
    timeStart(device, prepare),
  );
  judgeGrowth('Installed, on the slow link, against loopback', [loopback, slow], 1.15, 'ms');
  judgeGrowth('With a server that never answers, against loopback', [loopback, silent], 1.15, 'ms');

  const pages = [];
  for (const one of devices) {
    const { page } = await open(one);
    await synced(page);
    await page
      .locator('main')
      .getByRole('searchbox', { name: /^Name, username/ })
      .focus();
    pages.push(page);
  }
  const typing = await inTurns(pages, searchKeys, (page, key) => timeKey(page, key, 'main tbody'));
  judgeGain('Keystroke to rows, among 10,000 users', typing, 0.5);
});

rmSync(profiles, { recursive: true });
