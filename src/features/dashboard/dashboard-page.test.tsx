import { screen, waitFor, within } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { noticeApi } from '#contract/notices';
import { useNotes } from '@/ui/toast';
import { api, network, recordRequests } from '../../../tests/msw/network';
import { otherVendor } from '../../../tests/msw/other-vendor';
import { address, backEnd, heading, renderApp } from '../../../tests/support/console';
import { designType, faultReports } from '../../../tests/support/record-types';

const region = (name) => screen.findByRole('region', { name });
const regions = () => screen.getAllByRole('region').map((one) => one.getAttribute('aria-label'));
const expectFigure = (name, text) =>
  waitFor(() => expect(screen.getByRole('region', { name })).toHaveTextContent(name + text));
const cells = () =>
  within(screen.getByRole('table'))
    .getAllByRole('row')
    .slice(1)
    .map((row) => [...row.querySelectorAll('td')].map((cell) => cell.textContent));

test('an administrator sees the figures, the trend in words and numbers, and who changed what', async () => {
  const { admin, newUser, newDepartment } = await backEnd();
  await newDepartment('North');
  await designType(admin, faultReports);
  const id = await newUser('kim');
  const { user } = renderApp('/dashboard', admin);

  await expectFigure('Visitors today', '1None by this time yesterday');
  await expectFigure('Actions today', '3');
  await screen.findByRole('img', { name: /Most visitors: 1, on .* Actions in all: 3\./ });

  await user.click(screen.getByRole('button', { name: 'Show as a table' }));
  await waitFor(() => expect(cells()).toEqual([['1', '3'], ...Array.from({ length: 6 }, () => ['0', '0'])]));
  await user.click(screen.getByRole('button', { name: '30 days' }));
  await waitFor(() => expect(cells()).toHaveLength(30));

  await user.click(
    await within(await region('Recent activity')).findByRole('link', { name: /^Added user kim.*just now/ }),
  );
  await waitFor(() => expect(address()).toContain(`recordId=${id}`));
});

test('an empty installation shows the steps that set it up, in place of the chart', async () => {
  const { admin, newDepartment } = await backEnd();
  await newDepartment('North');
  const { user } = renderApp('/dashboard', admin);

  const steps = within(await region('Set up Outpost'));
  await steps.findByRole('link', { name: /^Done ?Add your departments/ });
  expect(regions()).not.toContain('Trend');
  await user.click(steps.getByRole('link', { name: /^To do ?Design what/ }));
  await waitFor(() => expect(address()).toBe('/system/record-type'));
});

test('a field worker sees their unread notices, and nothing of the log', async () => {
  const { admin, newNotice, signedIn } = await backEnd();
  const worker = await signedIn({ username: 'worker' });
  await admin.must(noticeApi.publish, { params: { id: await newNotice('Gate closed') } });
  const requests = recordRequests();
  const { user } = renderApp('/dashboard', worker);

  await heading(/^Good \w+, worker$/);
  await screen.findByText(/ · 1 unread notice$/);
  await expectFigure('Visitors today', '2');
  expect(regions()).not.toContain('Recent activity');
  expect(requests.lines()).not.toContain('GET /logs/recent');

  await user.click(within(await region('Unread notices')).getByRole('link', { name: /^Gate closed/ }));
  expect(await screen.findByRole('dialog', { name: 'Gate closed' })).toBeVisible();
});

test('the sync figure opens the sync panel', async () => {
  const { user } = renderApp('/dashboard', (await backEnd()).admin);
  await user.click(within(await region('Unsent changes')).getByRole('button'));
  expect(await screen.findByRole('dialog', { name: 'Sync' })).toBeVisible();
});

test('a failing call says so in its own panel, without a toast, and can be tried again', async () => {
  const { admin } = await backEnd();
  let failing = true;
  network.use(
    http.get(api('/logs/recent'), () =>
      failing ? HttpResponse.json({ code: 'B0001', msg: 'Broken' }, { status: 500 }) : undefined,
    ),
  );
  const { user } = renderApp('/dashboard', admin);
  const recent = within(await region('Recent activity'));
  await recent.findByText('Could not be loaded');
  await expectFigure('Visitors today', '1');
  expect(useNotes.getState()).toEqual([]);

  const retry = await recent.findByRole('button', { name: 'Retry' });
  failing = false;
  await user.click(retry);
  await recent.findByText('No changes in the last 30 days');
});

test("another vendor's figures are shown, without what only our server has", async () => {
  const vendor = otherVendor();
  network.resetHandlers(...vendor.handlers);
  renderApp('/dashboard', vendor.tokens());

  await expectFigure('Visitors today', '5+25% on this time yesterday');
  await expectFigure('Actions today', '1,200−40% on this time yesterday');
  await screen.findByRole('img', { name: /Actions in all: 13,200\./ });
  expect(regions()).not.toContain('Recent activity');
  expect(regions()).not.toContain('Unsent changes');
});

test('what a server does not have at all is left out', async () => {
  const vendor = otherVendor();
  const lacking = http.get(api('/logs/*'), () =>
    HttpResponse.json({ code: 'C0113', msg: 'No such call' }, { status: 404 }),
  );
  network.resetHandlers(lacking, ...vendor.handlers);
  renderApp('/dashboard', vendor.tokens());

  await region('People online');
  await waitFor(() => expect(regions()).toEqual(['People online', 'Unread notices']));
  expect(useNotes.getState()).toEqual([]);
});
