import { type BrowserContext, chromium, type Page } from '@playwright/test';
import { installedChromium } from '../../scripts/chromium.js';

export const link = { bytesPerMs: 1_600_000 / 8 / 1000, roundTripMs: 150 };

export const launchBrowser = () => chromium.launch(installedChromium());

export const screen = { locale: 'en-US', viewport: { width: 1440, height: 900 } };

/** A browser with a profile on disk, as an installed console has. A private window keeps IndexedDB in memory. */
export const launchProfile = (folder: string) =>
  chromium.launchPersistentContext(folder, { ...installedChromium(), ...screen });

export const userRow = 'main tbody [data-lead]';

/** Slows the page's link down, and has it take gzip. The result counts the bytes, headers too, of what had arrived by a time. */
export async function throttle(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.setExtraHTTPHeaders', { headers: { 'accept-encoding': 'gzip' } });
  const throughput = link.bytesPerMs * 1000;
  await devtools.send('Network.emulateNetworkConditions', {
    offline: false,
    latency: link.roundTripMs,
    downloadThroughput: throughput,
    uploadThroughput: throughput,
  });

  const finished = [];
  let wallClockLead = 0;
  devtools.once(
    'Network.requestWillBeSent',
    ({ wallTime, timestamp }) => (wallClockLead = wallTime - timestamp),
  );
  devtools.on('Network.loadingFinished', (download) => finished.push(download));
  return async (ms: number) => {
    const until = ((await page.evaluate(() => performance.timeOrigin)) + ms) / 1000 - wallClockLead;
    return finished
      .filter(({ timestamp }) => timestamp <= until)
      .reduce((sum, one) => sum + one.encodedDataLength, 0);
  };
}

/** In each page of the context, `shown(selector)` gives the time of the first frame that holds such an element. */
export const addStopwatch = (context: BrowserContext) =>
  context.addInitScript(`
    globalThis.painted = (holds) => new Promise((resolve, reject) => {
      const deadline = performance.now() + 60_000;
      const look = () => {
        if (performance.now() > deadline) return reject(new Error('This never came to hold: ' + holds));
        if (!holds()) return requestAnimationFrame(look);
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage('after the frame');
      };
      requestAnimationFrame(look);
    });
    globalThis.shown = (selector) =>
      painted(() => [...document.querySelectorAll(selector)].some((one) => one.checkVisibility()));
    // For long waits, which looking in every frame would slow down.
    globalThis.polled = async (selector) => {
      while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 50));
      return performance.now();
    };
    // tsx wraps each named function in this, also those that are sent to a page.
    globalThis.__name = (named) => named;
  `);

/** Loads an address, and gives the time until the selector shows. */
export async function timeLoad(page: Page, url: string, selector: string) {
  await page.addInitScript(`globalThis.usable = shown(${JSON.stringify(selector)})`);
  await page.goto(url, { waitUntil: 'commit' });
  return page.evaluate<number>('usable');
}
