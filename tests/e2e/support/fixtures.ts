import { fileURLToPath } from 'node:url';
import { test as base, type BrowserContext, expect, type Page } from '@playwright/test';
import { installedChromium } from '../../../scripts/chromium.js';
import { startServer, type TestServer } from '../../support/server';
import { type Link, startLink } from './link';
import type { Account } from './screen';

export const dist = fileURLToPath(new URL('../../../dist', import.meta.url));

interface Profile {
  /** Starts a browser on this profile, after closing the one that ran on it. */
  start(): Promise<Page>;
}

interface Fixtures {
  /** The folder from which the server serves the console. */
  web: string;
  /** False takes the service worker from `page` and `otherBrowser`: a sign-in is quicker, but nothing starts offline. */
  hasWorker: boolean;
  /** The real server, on a database of its own. */
  server: TestServer;
  /** The first account, which may do anything. */
  admin: Account;
  /** The network between the browsers and `server`. `baseURL` points at it. */
  link: Link;
  /** Fails the test if a page of this context throws, or breaks the content security policy. */
  watch: (context: BrowserContext) => Promise<void>;
  /** A page in another browser, which shares nothing with `page`. */
  otherBrowser: Page;
  /** A whole browser with a profile on disk, for what a private window lacks or forgets. */
  profile: Profile;
}

async function lighten(context: BrowserContext, hasWorker: boolean) {
  // Without a GPU, drawing a spinner takes a fifth of a sign-in's work. Here each goes round once.
  await context.addInitScript(() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(':not(.sakura *) { animation-iteration-count: 1 !important }');
    document.adoptedStyleSheets.push(sheet);
  });
  // Playwright's `serviceWorkers: 'block'` leaves the API in place, and the console would keep trying it.
  if (!hasWorker) await context.addInitScript('delete Navigator.prototype.serviceWorker');
}

export const test = base.extend<Fixtures>({
  web: `${dist}/web`,
  hasWorker: [true, { option: true }],

  async server({ web }, use) {
    const server = await startServer({ web });
    await use(server);
    await server.close();
  },

  admin: ({ server }, use) => use({ username: 'admin', password: server.adminPassword }),

  async link({ server }, use) {
    const link = await startLink(await server.listen());
    await use(link);
    await link.close();
  },

  baseURL: ({ link }, use) => use(link.url),

  async watch({}, use) {
    const faults: string[] = [];
    await use(async (context) => {
      context.on('weberror', (fault) => faults.push(fault.error().stack || fault.error().message));
      await context.addInitScript(() =>
        addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI }) =>
          reportError(new Error(`${blockedURI} breaks ${effectiveDirective}`)),
        ),
      );
    });
    expect(faults, 'uncaught errors and policy violations').toEqual([]);
  },

  async context({ context, watch, hasWorker }, use) {
    await watch(context);
    await lighten(context, hasWorker);
    await use(context);
  },

  async otherBrowser({ browser, watch, hasWorker }, use) {
    const context = await browser.newContext();
    await watch(context);
    await lighten(context, hasWorker);
    await use(await context.newPage());
    await context.close();
  },

  async profile({ playwright, watch }, use, testInfo) {
    let context: BrowserContext | undefined;
    await use({
      async start() {
        await context?.close();
        context = await playwright.chromium.launchPersistentContext(
          testInfo.outputPath('profile'),
          installedChromium(),
        );
        await watch(context);
        return context.newPage();
      },
    });
    await context?.close();
  },
});
