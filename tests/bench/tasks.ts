import type { Page } from '@playwright/test';

/**
 * The longest task of the page's thread, from when `work` has the page call `performance.mark('watch')` until it ends.
 * It comes from Chromium's trace, since a page itself hears only of tasks above 50 ms. `ms` is by the clock. `cpuMs`
 * is the most that a task spent on the processor, without the waits for one that a busy machine adds.
 */
export async function longestTask(page: Page, work: () => Promise<unknown>) {
  const browser = page.context().browser();
  await browser.startTracing(page, {
    categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'],
  });
  await work();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const mark = traceEvents.find(({ name }) => name === 'watch');
  const tasks = traceEvents.filter(
    ({ name, pid, tid, ts }) => name === 'RunTask' && pid === mark.pid && tid === mark.tid && ts > mark.ts,
  );
  const most = (time) => tasks.reduce((longest, task) => Math.max(longest, task[time] ?? 0), 0) / 1000;
  return { ms: most('dur'), cpuMs: most('tdur') };
}
