import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { accountApi } from '#contract/account';
import { noticeApi } from '#contract/notices';
import { test } from './support/fixtures';
import { asColleague } from './support/records';
import {
  addDepartment,
  button,
  expectLive,
  expectSync,
  goOffline,
  goOnline,
  signIn,
  visit,
} from './support/screen';

const region = (page, name) => page.getByRole('region', { name, exact: true });
const chart = (page) => page.getByRole('img', { name: /^Chart from/ });
const dashboardRead = /^GET \/prod-api\/logs\/visit-stats/;

test("a colleague's visit and changes reach an open dashboard, at no request for each write", async ({
  page,
  otherBrowser,
  server,
  link,
  admin,
}) => {
  const ana = await server.addUser({ username: 'ana', perms: ['sys:dept:query', 'sys:dept:add'] });
  await page.clock.install();
  await signIn(page, admin);
  await expectLive(page, 1);
  await expect(region(page, 'Visitors today')).toHaveText(/today1None/);

  await signIn(otherBrowser, ana, '/system/dept');
  await expectLive(page, 2);
  // In real time, since a jump of the clock would drop the socket. The round after this is half a minute away.
  await expect(region(page, 'Visitors today')).toHaveText(/today2None/, { timeout: 45_000 });

  const syncs = () => link.count(/^GET .*sync(\/|%2F)departments/);
  const [syncsBefore, readsBefore, began] = [syncs(), link.count(dashboardRead), Date.now()];
  await addDepartment(otherBrowser, 'North depot', 'north');
  const { id } = await asColleague(server, noticeApi.create, {
    body: { title: 'Gate closed', content: '<p>Use the side gate.</p>', type: 1 },
  });
  await asColleague(server, noticeApi.publish, { params: { id } });
  await expect(region(page, 'Unread notices')).toContainText('Gate closed');
  await expect(page.getByText(/ · 1 unread notice$/)).toBeVisible();
  await expect.poll(syncs).toBeGreaterThan(syncsBefore);
  // The figures are asked for on their half-minute rounds alone, however many writes there were.
  const rounds = Math.ceil((Date.now() - began) / 30_000);
  expect(link.count(dashboardRead) - readsBefore).toBeLessThanOrEqual(rounds);
  await otherBrowser.close();
  await expectLive(page, 1);

  await page.clock.fastForward(30_000);
  await expect(region(page, 'Actions today')).toHaveText(/today3None/);
  await expect(region(page, 'Recent activity').getByRole('listitem')).toHaveText([
    /Published notice Gate closed/,
    /Added notice Gate closed/,
    /Added department North depotana/,
  ]);
  await expect(chart(page)).toHaveAccessibleName(/Most visitors: 2, .* Actions in all: 3\./);
  await expect(chart(page).locator('.recharts-area-curve')).toHaveCount(2);
  expect((await new AxeBuilder({ page }).include('main').analyze()).violations).toEqual([]);
});

test('offline it opens from stored answers, says how old they are, and catches up', async ({
  page,
  server,
  link,
  admin,
}) => {
  // With one visitor, Home would show the set-up steps in place of the chart.
  const ana = await server.addUser({ username: 'ana' });
  await server.call(accountApi.me, {}, { token: (await server.signIn('ana', ana.password)).accessToken });
  await page.clock.install();
  await signIn(page, admin, '/system/dept');
  await addDepartment(page, 'North depot', 'north');
  await visit(page, '/dashboard');
  await expect(region(page, 'Recent activity')).toContainText('Added department North depot');
  await expect(chart(page)).toHaveAccessibleName(/Actions in all: 1\./);

  await goOffline(page, link);
  await page.reload();
  await expectSync(page, 'Offline');
  await expect(region(page, 'People online')).toHaveText('People online–Not connected');
  await expect(region(page, 'Actions today')).toHaveText(/^Actions today1As of \d/);
  await expect(region(page, 'Recent activity')).toHaveText(/As of .*Added department North depot/);
  await button(page, '30 days').click();
  await expect(chart(page).locator('.recharts-area-curve')).toHaveCount(2);
  await button(page, 'Show as a table').click();
  await expect(page.getByRole('row')).toHaveCount(31);

  const dayMs = 86_400_000;
  server.clock.advance(dayMs);
  await page.clock.fastForward(dayMs);
  await expect(region(page, 'Actions')).toHaveText(/^Actions1As of /);

  await goOnline(page, link);
  await expect(region(page, 'Actions today')).toHaveText('Actions today0−100% on this time yesterday');
  await expect(page.getByRole('row').getByRole('cell').nth(3)).toHaveText('1');
});
