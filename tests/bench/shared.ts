// A shared device against a personal one, each with 100,000 users.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pinIterations } from '@/offline/shared/pin';
import { submitSignIn, visit } from '../e2e/support/screen';
import { choosePin, expectLocked, personButton, pinField, shareFromDevicesPage } from '../e2e/support/shared';
import { addStopwatch, launchProfile, timeLoad, userRow } from './browser';
import { startBuiltServer } from './built-server';
import { organisation } from './data';
import { against, inTurns, judge, judgeGrowth, median, pick, round, runs } from './report';
import { homePage, pause, synced } from './steps';

const pin = '583920';
/** The department tree has head counts once the whole list has been read. */
const onceRead = 'main nav li button > span + span';

const profiles = mkdtempSync(join(tmpdir(), 'outpost-bench-'));
const server = await startBuiltServer({ prepare: organisation(99_999) });
const address = `${server.url}/#/system/user`;

async function install(isShared: boolean) {
  const context = await launchProfile(join(profiles, String(isShared)));
  await addStopwatch(context);
  const page = await context.newPage();
  await page.goto(isShared ? `${server.url}/#/system/device` : address);
  await submitSignIn(page, server.account);
  if (isShared) {
    await shareFromDevicesPage(page);
    await choosePin(page, pin);
    await visit(page, '/system/user');
  }
  await synced(page);
  await page.locator(onceRead).first().waitFor();
  // The page that a start draws is stored by a timer, and on a shared device where no probe can read it.
  await page.waitForTimeout(5000);
  await page.close();
  return { context, isShared };
}

const timeDerivation = (page) =>
  page.evaluate(async (iterations) => {
    const digits = await crypto.subtle.importKey('raw', new Uint8Array(6), 'PBKDF2', false, ['deriveBits']);
    const started = performance.now();
    await crypto.subtle.deriveBits(
      { name: 'PBKDF2', hash: 'SHA-256', salt: new Uint8Array(16), iterations },
      digits,
      256,
    );
    return performance.now() - started;
  }, pinIterations);

/** The times are from the last digit going down. */
async function unlock(page, url, selector) {
  await page.goto(url);
  await expectLocked(page);
  await personButton(page, 'Admin').click();
  await pinField(page).pressSequentially(pin.slice(0, -1), { delay: 150 });
  await page.evaluate((selector) => {
    globalThis.began = new Promise((resolve) =>
      addEventListener('keydown', ({ timeStamp }) => resolve(timeStamp)),
    );
    globalThis.usable = shown(selector);
  }, selector);
  await page.keyboard.press(pin.slice(-1));
  return page.evaluate(async () => ({ began: await began, shownAt: await usable }));
}

/** Opens the console in a new tab, until the selector shows, and gives what `then` finds there. */
async function opened({ context, isShared }, url, selector, then) {
  const page = await context.newPage();
  const times = isShared
    ? await unlock(page, url, selector)
    : { began: 0, shownAt: await timeLoad(page, url, selector) };
  const found = await then(page, times);
  await page.close();
  await pause();
  return found;
}

const start = (device) =>
  opened(device, address, userRow, async (page, { began, shownAt }) => {
    const readAt = await page.evaluate((selector) => polled(selector), onceRead);
    await synced(page);
    await pause();
    return { firstRow: shownAt - began, rest: readAt - shownAt, derivation: await timeDerivation(page) };
  });

/** From Home, once the start's own syncing is over, so that both devices do nothing else meanwhile. */
const read = (device) =>
  opened(device, `${server.url}/#/dashboard`, homePage, async (page) => {
    await synced(page);
    await page.waitForTimeout(2000);
    return page.evaluate(async (selector) => {
      const started = performance.now();
      location.hash = '/system/user';
      return (await polled(selector)) - started;
    }, onceRead);
  });

const devices = [await install(false), await install(true)];
const results = await inTurns(devices, runs(9), start);

const [installed, unlocked] = pick(results, 'firstRow').map(median);
const derivation = median(pick(results, 'derivation').flat());
judge(
  'From a PIN’s last digit to the first row, less the key derivation, in installed starts',
  (unlocked - derivation) / installed,
  { atMost: 1.2 },
  `${round(unlocked)} ms, of which ${round(derivation)} derive the key, against ${round(installed)} ms`,
);
console.log(
  `       From that row until the list is read, encrypted: ${against(pick(results, 'rest'), 'ms')}`,
);
judgeGrowth(
  'Reading 100,000 users, encrypted against plain',
  await inTurns(devices, runs(15), read),
  1.2,
  'ms',
);

for (const { context } of devices) await context.close();
await server.stop();
rmSync(profiles, { recursive: true });
