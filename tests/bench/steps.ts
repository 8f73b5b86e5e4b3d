// What the browser parts do in a page, and how they time it. The page needs `addStopwatch`.
import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';

export const synced = (page: Page) => page.getByLabel('Sync: Synced').waitFor({ timeout: 300_000 });

/** Lets what the last step set off come to rest. */
export const pause = () => setTimeout(400);

export const menuLink = (path: string) => `nav[aria-label=Menu] a[href^="#${path}"]`;

export const homePage = 'main section[aria-label="People online"]';

/** From a click to the frame that shows all of the selectors. */
export const timeClick = (page: Page, target: string, ...selectors: string[]) =>
  page.evaluate(
    async ([target, selectors]) => {
      const started = performance.now();
      document.querySelector(target).click();
      return Math.max(...(await Promise.all(selectors.map(shown)))) - started;
    },
    [target, selectors],
  );

export const closeTab = (page: Page, title: string) =>
  timeClick(page, `[aria-label="Close ${title}"]`, homePage);

/** From a key going down to the frame in which an element has other text, and is not still loading. */
export async function timeKey(page: Page, key: string, selector: string) {
  await page.evaluate((selector) => {
    const text = () => document.querySelector(selector)?.textContent ?? '';
    const before = text();
    const isAnswered = () => text() !== before && !text().endsWith('Loading');
    globalThis.typed = new Promise((resolve) =>
      addEventListener(
        'keydown',
        ({ timeStamp }) => resolve(painted(isAnswered).then((at) => at - timeStamp)),
        { once: true, capture: true },
      ),
    );
  }, selector);
  await page.keyboard.press(key);
  return page.evaluate<number>('typed').finally(pause);
}

export const typeAndDelete = (...keys: string[]) => [...keys, ...keys.map(() => 'Backspace')];

/** Searches that find most people, and searches that find a few. Each key changes who comes first. */
export const searchKeys = [1, 2].flatMap(() => [
  ...typeAndDelete('n', 'a'),
  ...typeAndDelete('2', '4', '6', '7'),
]);

/** The page's JavaScript heap after three collections. */
export async function heapMegabytes(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  await devtools.detach();
  return usedSize / 1e6;
}
