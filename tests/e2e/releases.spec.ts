import { copyFileSync, readFileSync } from 'node:fs';
import { expect, type Page } from '@playwright/test';
import { recordTypeApi } from '#contract/record-types';
import { recordTypeOf } from '#contract/records/record-type';
import { downloadFile } from '../support/attachments';
import { chosenPassword } from '../support/http-client';
import { fixtureOf, fixturePin, releasesWith } from '../support/releases';
import { startServer, type TestServer } from '../support/server';
import { sessionOf } from '../support/server-scene';
import { test as base } from './support/fixtures';
import { type Link, startLink } from './support/link';
import { usersAfterChanges } from './support/office-changes';
import { expectSync, row, visit, wake } from './support/screen';
import { personButton, unlock } from './support/shared';

interface Revived {
  server: TestServer;
  link: Link;
  /** Reaches no API until `reconnect`. */
  page: Page;
}

const test = base.extend<{ revive: (release: string, file: string, path: string) => Promise<Revived> }>({
  /** Today's server on a release's database, and today's console on what that release left in a browser. */
  async revive({ browser, watch, web }, use, testInfo) {
    const opened = [];
    await use(async (release, browserFile, path) => {
      const { madeAt, storage } = JSON.parse(readFileSync(fixtureOf(release, browserFile), 'utf8'));
      const file = testInfo.outputPath('outpost.db');
      copyFileSync(fixtureOf(release, 'outpost.db'), file);
      const server = await startServer({ file, web });
      const link = await startLink(await server.listen());
      const context = await browser.newContext({
        storageState: { cookies: [], origins: [{ origin: link.url, ...storage }] },
      });
      opened.push(context, link, server);
      await watch(context);

      // It is the next day on both sides. A worker would keep the real time.
      const nextDay = madeAt + 86_400_000;
      server.clock.advance(nextDay - Date.now());
      await context.clock.setSystemTime(nextDay);
      await context.addInitScript('delete Navigator.prototype.serviceWorker');

      const page = await context.newPage();
      await page.route('**/prod-api/**', (route) => route.abort());
      await page.goto(`${link.url}/#${path}`);
      return { server, link, page };
    });
    for (const one of opened) await one.close();
  },
});

async function reconnect(page: Page) {
  await page.unrouteAll();
  await wake(page);
}

/** Waits until the server has one report of that title, and the whole of its photo. */
async function expectReportWithPhoto(server: TestServer, title: string) {
  const office = await sessionOf(server, 'admin', chosenPassword);
  const { api } = recordTypeOf(await office.must(recordTypeApi.get, { params: { key: 'faults' } }));
  const reports = async () => (await office.must(api.page, { query: { keywords: title } })).list;
  await expect
    .poll(async () => (await reports()).map(({ attachments }) => Object.values(attachments)))
    .toMatchObject([[{ arrived: true }]]);
  const [{ photos }] = await reports();
  expect((await downloadFile(office, photos[0])).toString('hex')).toMatch(/^ffd8ff.+ffd9$/);
}

for (const release of releasesWith('browser.json')) {
  test(`a device that release ${release} left offline is still signed in, keeps its lists, and sends its outbox once`, async ({
    revive,
  }) => {
    const { server, link, page } = await revive(release, 'browser.json', '/system/user');
    await expectSync(page, 'Offline · 5 unsent');
    await expect(row(page, 'Noor')).toContainText('North depot');

    await page.reload();
    await expect(row(page, 'admin')).toBeVisible();

    await reconnect(page);
    await expectSync(page, 'Synced');
    // A read in a batch has its address encoded.
    expect(link.count(/sync(\/|%2F)users/)).toBeGreaterThan(0);
    expect(link.count(/cursor(=&|%3D%26)/), 'downloads from the start').toBe(0);
    const { db } = server;
    expect(
      await db.selectFrom('users').select(['nickname', 'deptName']).orderBy('username').execute(),
    ).toEqual(usersAfterChanges);
    expect(
      await db.selectFrom('chatMessages').select('id').where('content', '=', 'Back in range').execute(),
    ).toHaveLength(1);
    expect(
      await db.selectFrom('auditLog').select('id').where('action', '=', 'PUT /user/:id').execute(),
    ).toHaveLength(1);
  });
}

for (const release of releasesWith('records-browser.json')) {
  test(`a record and its photo that release ${release} left unsent are shown, and arrive once`, async ({
    revive,
  }) => {
    const { server, page } = await revive(release, 'records-browser.json', '/records/faults');
    await expect(row(page, 'Pole 12').locator('img[alt="Photo 1"]')).toBeVisible();
    await expect(row(page, '港区')).toBeVisible();

    await reconnect(page);
    await expectSync(page, 'Synced');
    await expectReportWithPhoto(server, 'Pole 12');
  });
}

for (const release of releasesWith('shared-browser.json')) {
  test(`a shared device that release ${release} left locked opens offline with its PIN`, async ({
    revive,
  }) => {
    const { page } = await revive(release, 'shared-browser.json', '/');
    await unlock(page, 'Admin', fixturePin);
    await visit(page, '/records/faults');
    await expect(row(page, 'Pole 13').locator('img[alt="Photo 1"]')).toBeVisible();
    await expect(row(page, '港区')).toBeVisible();
  });

  test(`a shared device that release ${release} left locked delivers what it had sealed`, async ({
    revive,
  }) => {
    const { server, page } = await revive(release, 'shared-browser.json', '/');
    await expect(personButton(page, 'Admin')).toContainText('2 unsent');
    await reconnect(page);
    await expectReportWithPhoto(server, 'Pole 13');
  });
}
