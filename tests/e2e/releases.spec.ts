import { copyFileSync, readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { fixtureOf, releases } from '../support/releases';
import { startServer } from '../support/server';
import { test } from './support/fixtures';
import { startLink } from './support/link';
import { expectSync, row, wake } from './support/screen';

for (const release of releases) {
  test(`a device that release ${release} left offline is still signed in, keeps its lists, and sends its outbox once`, async ({
    browser,
    watch,
    web,
  }, testInfo) => {
    const { madeAt, storage } = JSON.parse(readFileSync(fixtureOf(release, 'browser.json'), 'utf8'));
    const file = testInfo.outputPath('outpost.db');
    copyFileSync(fixtureOf(release, 'outpost.db'), file);
    const server = await startServer({ file, web });
    const link = await startLink(await server.listen());
    const context = await browser.newContext({
      storageState: { cookies: [], origins: [{ origin: link.url, ...storage }] },
    });
    await watch(context);

    // It is the next day on both sides. A worker would keep the real time.
    const nextDay = madeAt + 86_400_000;
    server.clock.advance(nextDay - Date.now());
    await context.clock.setSystemTime(nextDay);
    await context.addInitScript('delete Navigator.prototype.serviceWorker');

    const page = await context.newPage();
    await page.route('**/prod-api/**', (route) => route.abort());
    await page.goto(`${link.url}/#/system/user`);
    await expectSync(page, 'Offline · 5 unsent');
    await expect(row(page, 'Noor')).toContainText('North depot');

    await page.reload();
    await expect(row(page, 'admin')).toBeVisible();

    await page.unrouteAll();
    await wake(page);
    await expectSync(page, 'Synced');
    // A read in a batch has its address encoded.
    expect(link.count(/sync(\/|%2F)users/)).toBeGreaterThan(0);
    expect(link.count(/cursor(=&|%3D%26)/), 'downloads from the start').toBe(0);
    const { db } = server;
    expect(
      await db.selectFrom('users').select(['nickname', 'deptName']).orderBy('username').execute(),
    ).toEqual([
      { nickname: 'Admin', deptName: 'HQ' },
      { nickname: 'Kim Lee', deptName: 'HQ' },
      { nickname: 'Noor', deptName: 'North depot' },
    ]);
    expect(
      await db.selectFrom('chatMessages').select('id').where('content', '=', 'Back in range').execute(),
    ).toHaveLength(1);
    expect(
      await db.selectFrom('auditLog').select('id').where('action', '=', 'PUT /user/:id').execute(),
    ).toHaveLength(1);

    await context.close();
    await link.close();
    await server.close();
  });
}
