// A list on an installed device, with 100,000 rows against 1,000.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { startLink } from '../e2e/support/link';
import { field, goOffline, goOnline } from '../e2e/support/screen';
import { addStopwatch, launchProfile, timeLoad, userRow } from './browser';
import { startBuiltServer } from './built-server';
import { firstDownload } from './first-download';
import { against, inTurns, judge, judgeGrowth, median, pick, round, runs } from './report';
import { heapMegabytes, homePage, menuLink, pause, synced, timeClick, timeKey } from './steps';
import { longestTask } from './tasks';

/** Judges one list. large-lists.ts shows what must be said of it. */
export async function judgeLargeList(list) {
  const profiles = mkdtempSync(join(tmpdir(), 'outpost-bench-'));
  const rows = 'main tbody';

  const devices = [];
  for (const size of [1000, 100_000]) {
    const server = await startBuiltServer({ prepare: list.prepare(size) });
    const link = await startLink(server.url);
    devices.push({ size, server, link, address: `${link.url}/#${list.path}` });
  }

  /** Gives the device a new profile, and downloads the list into it. */
  async function install(device, run) {
    await device.context?.close();
    device.context = await launchProfile(join(profiles, `${device.size}-${run}`));
    await addStopwatch(device.context);
    const page = await device.context.newPage();
    return firstDownload(page, device, list).finally(() => page.close());
  }

  /** Where the page shows no sign that the whole list has been read, it is given ample time. */
  const untilRead = (page) =>
    list.onceRead ? page.evaluate((selector) => polled(selector), list.onceRead) : sleep(4000);

  /** The time to the first row, and until the whole list has been read. */
  async function start({ context, address }) {
    const page = await context.newPage();
    const firstRow = await timeLoad(page, address, userRow);
    const whole = await untilRead(page);
    await page.close();
    await pause();
    return { firstRow, whole };
  }

  /** Leaves the page open. Starting the console is the same work with any list, so the watch begins at the first row. */
  async function read(device) {
    await device.page?.close();
    const page = (device.page = await device.context.newPage());
    await page.addInitScript((row) => void shown(row).then(() => performance.mark('watch')), userRow);
    return longestTask(page, async () => {
      await page.goto(device.address);
      await untilRead(page);
      // The rows are then prepared for searching.
      await sleep(2000);
    });
  }

  const sort = ({ page }, column) =>
    longestTask(page, () =>
      page.evaluate(
        async ([column, rows]) => {
          const text = () => document.querySelector(rows).textContent;
          const before = text();
          const header = [...document.querySelectorAll('th button')].find(
            (one) => one.textContent === column,
          );
          performance.mark('watch');
          // In a task of its own, since the one that is running began before the mark.
          await new Promise((resolve) => setTimeout(resolve));
          header.click();
          await painted(() => text() !== before);
          await new Promise((resolve) => setTimeout(resolve, 1500));
        },
        [column, rows],
      ),
    );

  /** From Enter in the form of a record to the frame in which their row has the new name. */
  async function queueEdit({ page }, run) {
    await page.locator(`${rows} button[aria-label^="Edit "]`).nth(run).click();
    await field(page.getByRole('dialog'), list.titleField).fill(`Renamed ${run}`);
    await pause();
    const ms = await timeKey(page, 'Enter', rows);
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    return ms;
  }

  const compare = (measure, figures, atMost, unit = 'ms') =>
    judgeGrowth(`${measure}, 100,000 ${list.name} against 1,000`, figures, atMost, unit);

  function judgeTasks(activity, results) {
    const [few, many] = pick(results, 'ms');
    const cpuMs = median(pick(results, 'cpuMs')[1]);
    const detail = `${round(cpuMs)} on the processor; worst run ${round(Math.max(...many))}; with 1,000 ${round(median(few))}`;
    judge(`Longest task while ${activity} 100,000 ${list.name}, ms`, median(many), { atMost: 50 }, detail);
  }

  const downloads = await inTurns(devices, runs(3), install);
  judgeTasks('downloading', downloads);
  const storing = ['bare', 'storing'].map((figure) => pick(downloads, figure)[1]);
  judgeGrowth('Storing the first download, against a bare write of its chunks', storing, 3, 'ms');
  const [whole, inConsole] = ['whole', 'inConsole'].map((figure) =>
    round(median(pick(downloads, figure)[1])),
  );
  console.log(`       The whole download: ${whole} ms, of which ${inConsole} in the console`);

  const starts = await inTurns(devices, runs(7), start);
  compare('Installed start to the first row', pick(starts, 'firstRow'), 1.15);
  if (list.onceRead)
    console.log(`       Until the whole list has been read: ${against(pick(starts, 'whole'), 'ms')}`);
  judgeTasks('reading', await inTurns(devices, runs(3), read));

  for (const { link, page } of devices) {
    await synced(page);
    await goOffline(page, link);
    await page.locator('main').getByRole('searchbox', { name: list.searchBox }).focus();
  }
  const typing = await inTurns(devices, list.searchKeys, ({ page }, key) => timeKey(page, key, rows));
  compare('Keystroke to rows', typing, 1.5);
  compare('A queued edit to its row', await inTurns(devices, runs(7), queueEdit), 1.5);

  // A second click on a column reverses it.
  judgeTasks('sorting', await inTurns(devices, list.sortedBy, sort));

  for (const { link, page } of devices) {
    await goOnline(page, link);
    await synced(page);
    await timeClick(page, menuLink('/dashboard'), homePage);
  }
  // The list's tab stays open behind Home. A list leaves memory 10 s after its last use.
  await sleep(12_000);
  const heaps = await inTurns(devices, runs(1), ({ page }) => heapMegabytes(page));
  compare('Heap of a tab that has gone on to Home', heaps, 1.2, 'MB');

  for (const { context, link, server } of devices) {
    await context.close();
    await link.close();
    await server.stop();
  }
  rmSync(profiles, { recursive: true });
}
