import { expect, type Page } from '@playwright/test';
import { authApi } from '#contract/auth';
import { readsInBatch } from '#contract/batchable';
import { repeats } from '../support/repeats';
import type { TestServer } from '../support/server';
import { test } from './support/fixtures';
import { expectStoredUser, expireAccessTokens, tokenRefresh, userWrite } from './support/records';
import {
  button,
  edit,
  expectLive,
  expectSync,
  goOffline,
  goOnline,
  heading,
  openTab,
  row,
  signIn,
  signOut,
  submitSignIn,
  toast,
  visit,
  wake,
} from './support/screen';

const expiredNotice = 'Login expired, please log in again';

const tokensOf = (page: Page) =>
  page.evaluate(() => ({
    accessToken: localStorage.getItem('access_token'),
    refreshToken: localStorage.getItem('refresh_token'),
  }));

/** Has every connected tab read these dictionaries, all at once. */
function provokeReads(server: TestServer, codes: string[]) {
  for (const dictCode of codes) server.bus.publish({ type: 'dictionary', dictCode, timestamp: Date.now() });
}

const readOf = (page: Page, code: string) =>
  page.waitForResponse(
    (response) => decodeURIComponent(response.url()).includes(`/dicts/${code}/items`) && response.ok(),
  );

/** Wakes the page, and waits until the server has accepted its token. */
const expectAccepted = (page: Page) =>
  Promise.all([
    page.waitForResponse((response) => response.url().endsWith('/user/me') && response.ok()),
    wake(page),
  ]);

test('three tabs with five requests each share one refresh, round after round', async ({
  page,
  context,
  server,
  link,
  admin,
}) => {
  test.slow();
  await signIn(page, admin);
  const tabs = [page, await context.newPage(), await context.newPage()];
  for (const tab of tabs) await expectLive(await openTab(tab, '/dashboard'));

  for (let round = 1; round <= repeats(5, 20); round++) {
    // A full batch, and four reads that have to go alone.
    const codes = Array.from({ length: readsInBatch + 4 }, (_, at) => `${round}-${at}`);
    const reads = tabs.flatMap((tab) => codes.map((code) => readOf(tab, code)));
    expireAccessTokens(server);
    provokeReads(server, codes);
    await Promise.all(reads);
    expect(link.count(tokenRefresh)).toBe(round);
  }
  for (const tab of tabs) await expectSync(tab, 'Synced');
});

test('a tab that freezes in a refresh holds up no other, and cannot undo a sign-out', async ({
  page,
  context,
  server,
  link,
  admin,
}) => {
  link.refuseSockets();
  await signIn(page, admin);
  const caught = link.catchNext(tokenRefresh);
  expireAccessTokens(server);
  await wake(page);
  const refresh = await caught;
  const reply = await refresh.reachServer();
  const frozen = await context.newCDPSession(page);
  await frozen.send('Debugger.enable');
  await new Promise((paused) => {
    frozen.once('Debugger.paused', paused);
    void frozen.send('Runtime.evaluate', { expression: 'setTimeout(() => { debugger })' });
  });

  const second = await context.newPage();
  await second.goto('/#/dashboard');
  await expect.poll(() => link.count(tokenRefresh), { timeout: 40_000 }).toBe(2);
  await expectSync(second, 'Synced');
  await signOut(second);
  await expect(heading(second, 'Sign in')).toBeVisible();

  refresh.answer(reply);
  await frozen.send('Debugger.resume');
  await expect(heading(page, 'Sign in')).toBeVisible();
  await page.reload();
  await expect(heading(page, 'Sign in')).toBeVisible();
  expect(await tokensOf(page)).toEqual({ accessToken: null, refreshToken: null });
});

test('a refresh that is answered after a sign-out does not undo it', async ({
  page,
  server,
  link,
  admin,
}) => {
  await signIn(page, admin);
  const caught = link.catchNext(tokenRefresh);
  expireAccessTokens(server);
  await wake(page);
  const refresh = await caught;
  const reply = await refresh.reachServer();
  await signOut(page);
  await expect(heading(page, 'Sign in')).toBeVisible();

  refresh.answer(reply);
  // The lock is free once the page has dealt with the answer.
  await page.evaluate(() => navigator.locks.request('refresh', () => undefined));
  expect(await tokensOf(page)).toEqual({ accessToken: null, refreshToken: null });
});

test('a lost refresh reply is made good after 5 seconds, and after 10 minutes', async ({
  page,
  server,
  link,
  admin,
}) => {
  await signIn(page, admin);
  for (const outageMs of [5000, 600_000]) {
    const before = await tokensOf(page);
    const caught = link.catchNext(tokenRefresh);
    expireAccessTokens(server);
    await wake(page);
    expect((await (await caught).reachServer()).status).toBe(200);
    await goOffline(page, link);

    server.clock.advance(outageMs);
    await goOnline(page, link);
    await expectSync(page, 'Synced');
    expect((await tokensOf(page)).refreshToken).not.toBe(before.refreshToken);
  }
});

test('reusing a refresh token long after its successor ends that session alone', async ({
  page,
  otherBrowser,
  server,
  admin,
}) => {
  await Promise.all([signIn(page, admin), signIn(otherBrowser, admin)]);
  const refreshToken = (await tokensOf(page)).refreshToken ?? '';
  expireAccessTokens(server);
  await expectAccepted(page);

  server.clock.advance(120_000);
  expect((await server.call(authApi.refresh, { body: { refreshToken } })).status).toBe(401);
  await wake(page);
  await expect(heading(page, 'Sign in')).toBeVisible();
  await expectAccepted(otherBrowser);
});

for (const trouble of ['the network is down', 'the refresh gets a 502', 'the refresh hangs'] as const) {
  test(`with an expired token, stored pages open and nothing is lost while ${trouble}`, async ({
    page,
    server,
    link,
    admin,
  }) => {
    await server.addUsers(1);
    await signIn(page, admin, '/system/user');
    await goOffline(page, link);
    await edit(page, 'User 00001', { Name: 'Ana' });
    const tokens = await tokensOf(page);
    expireAccessTokens(server);
    const stop = link.intercept(tokenRefresh, ({ answer }) => {
      if (trouble === 'the refresh gets a 502') answer({ status: 502, body: '<h1>Bad Gateway</h1>' });
    });
    await page.goto('about:blank');
    if (trouble !== 'the network is down') link.mend();

    await page.goto('/#/system/user');
    await expect(row(page, 'user00001')).toContainText(/Ana.*Waiting to sync/);
    await visit(page, '/system/dept');
    await expect(button(page, 'Edit HQ')).toBeVisible();
    if (trouble === 'the refresh hangs') await expect.poll(() => link.count(tokenRefresh)).toBeGreaterThan(0);
    else await expectSync(page, 'Offline · 1 unsent');
    expect(await tokensOf(page)).toEqual(tokens);

    stop();
    link.cut();
    await goOnline(page, link);
    await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
  });
}

test('an ended session gives one notice and one sign-in, and a late failure ends nothing', async ({
  page,
  server,
  link,
  admin,
}) => {
  await server.addUsers(2);
  await signIn(page, admin);
  await expectLive(page);
  await visit(page, '/system/user?keywords=user0');
  const takeWrites = link.intercept(userWrite, ({ drop }) => drop());
  await edit(page, 'User 00001', { Name: 'Ana' });

  const caught = link.catchNext(/dicts\/slow\//);
  provokeReads(server, ['slow']);
  const slow = await caught;
  await server.db
    .updateTable('sessions')
    .set({ lastSeenAt: server.clock.now() - 31 * 86_400_000 })
    .execute();
  provokeReads(server, ['a', 'b', 'c', 'd']);
  await expect(toast(page, expiredNotice)).toHaveCount(1);
  const failure = await slow.reachServer();
  expect(failure.status).toBe(401);

  takeWrites();
  await submitSignIn(page, admin);
  await expectStoredUser(server, 'user00001', { nickname: 'Ana' });
  slow.answer(failure);
  await edit(page, 'User 00002', { Name: 'Bo' });
  await expectStoredUser(server, 'user00002', { nickname: 'Bo' });
  await expect(page).toHaveURL('/#/system/user?keywords=user0');
  expect(link.count(tokenRefresh)).toBe(1);
});
