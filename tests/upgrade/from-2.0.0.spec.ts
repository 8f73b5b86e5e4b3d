import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import manifest from '../../package.json' with { type: 'json' };
import { test as base } from '../e2e/support/fixtures';
import { startLink } from '../e2e/support/link';
import { makeOfficeChanges, usersAfterChanges } from '../e2e/support/office-changes';
import { userWrite } from '../e2e/support/records';
import { button, edit, expectSync, goOffline, goOnline, row, signIn } from '../e2e/support/screen';
import { chosenPassword, httpClient } from '../support/http-client';
import { built, launch } from '../support/program';
import { releasedBuild } from '../support/released-build';

// The real release 2.0.0, server and console, gives way to this build at the same address and on the same database.

const test = base.extend({
  released: [
    ({}, use) => use([process.execPath, join(releasedBuild(), 'dist/server/main.js')]),
    { scope: 'worker', timeout: 1_200_000 },
  ],

  async site({ released }, use, testInfo) {
    const settings = { OUTPOST_DATA: testInfo.outputPath('data'), OUTPOST_ADMIN_PASSWORD: chosenPassword };
    let server = launch(released, ['serve'], settings);
    const url = await server.listening();
    const office = await httpClient(url).signIn();
    await office.addColleague('kim');
    await office.addColleague('李雨桐');
    await use({
      url,
      office,
      async upgrade() {
        await server.stop('SIGTERM');
        server = launch(built, ['serve'], { ...settings, OUTPOST_PORT: new URL(url).port });
        await server.listening();
      },
    });
    await server.kill();
  },

  async link({ site }, use) {
    const link = await startLink(site.url);
    await use(link);
    await link.close();
  },
});

/** Installs the console of 2.0.0 and leaves five changes unsent. The server has the first, whose answer was lost. */
async function workOffline(page: Page, link) {
  await signIn(page, { username: 'admin', password: chosenPassword }, '/system/user');
  void link.catchNext(userWrite).then(async ({ reachServer }) => {
    await reachServer();
    link.cut();
  });
  await makeOfficeChanges(page);
}

/** The build that the page runs, by its main script, whose name changes with its content. */
const scriptOf = (html: string) => /<script type="module"[^>]* src="(.+?)"/.exec(html)[1];

async function update(page: Page, site) {
  const current = scriptOf(await (await fetch(site.url)).text());
  expect(scriptOf(await page.content())).not.toBe(current);
  // The worker first stores the whole new build.
  await button(page, 'Update').waitFor({ timeout: 60_000 });
  await Promise.all([page.waitForEvent('load'), button(page, 'Update').click()]);
  expect(scriptOf(await page.content())).toBe(current);
}

async function expectEachChangeOnce({ office }) {
  expect((await office.must('GET', '/user/page?field=username')).list).toMatchObject(usersAfterChanges);
  expect(await office.must('GET', '/chat/messages')).toMatchObject({ list: [{ content: 'Back in range' }] });
  const { list } = await office.must('GET', '/logs/page?pageSize=100');
  const fromBrowser = list.filter(({ browser }) => browser).map(({ content }) => content);
  expect(fromBrowser.toReversed()).toEqual([
    'Sign in',
    'Edit user Kim Lee (kim)',
    'Add department North depot',
    'Add user Noor (noor)',
    'Delete user 李雨桐',
    'Send a chat message',
  ]);
}

test('a tab of 2.0.0 sends its changes to the new server, updates, and then starts offline with its lists', async ({
  profile,
  site,
  link,
}) => {
  let page = await profile.start();
  await workOffline(page, link);
  await site.upgrade();

  await goOnline(page, link);
  await expectSync(page, 'Synced');
  await expectEachChangeOnce(site);

  await update(page, site);
  await expectSync(page, 'Synced');
  await expect
    .poll(async () => (await site.office.must('GET', '/devices/page')).list)
    .toMatchObject([{ release: manifest.version }]);

  link.cut();
  page = await profile.start();
  await page.goto('/#/system/user');
  await expect(row(page, 'Noor')).toContainText('North depot');
  await edit(page, 'Noor', { Name: 'Noor Haddad' });
  await expectSync(page, 'Offline · 1 unsent');
  await goOnline(page, link);
  await expectSync(page, 'Synced');
  expect((await site.office.must('GET', '/user/page?keywords=Haddad')).total).toBe(1);
});

test('a device of 2.0.0 that updates before its changes get through sends them from the new console', async ({
  profile,
  site,
  link,
}) => {
  await workOffline(await profile.start(), link);
  await site.upgrade();

  const page = await profile.start();
  const takeWrites = link.intercept(/^(POST|PUT|DELETE) \/prod-api\/(?!auth)/, ({ drop }) => drop());
  link.mend();
  await page.goto('/#/system/user');
  await update(page, site);
  await goOffline(page, link);
  await expectSync(page, 'Offline · 5 unsent');
  await expect(row(page, 'Noor')).toContainText('North depot');

  takeWrites();
  await goOnline(page, link);
  await expectSync(page, 'Synced');
  await expectEachChangeOnce(site);
});
