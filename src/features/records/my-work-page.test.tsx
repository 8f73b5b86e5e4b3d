import { act, screen, waitFor, within } from '@testing-library/react';
import { http } from 'msw';
import { expect, test } from 'vitest';
import { limits } from '#contract/limits';
import { defaultWorkflow } from '#contract/records/workflow';
import { dataScopes } from '#contract/roles';
import { device, syncer } from '@/offline/device';
import { stepChange } from '@/records/record-calls';
import { gate, network } from '../../../tests/msw/network';
import { address, backEnd, drawer, renderApp, retype } from '../../../tests/support/console';
import { expectOutboxEmpty, goOffline, goOnline } from '../../../tests/support/console-offline';
import { designType, faultReports } from '../../../tests/support/record-types';

const titlesIn = (name) =>
  within(screen.getByRole('group', { name }))
    .getAllByRole('link')
    .map((link) => link.querySelector('p').textContent);
const expectPile = (name, titles) => waitFor(() => expect(titlesIn(name)).toEqual(titles));

/** Kim works on reports, and Ann approves them. Their devices keep only their own. */
async function crew() {
  const stage = await backEnd();
  const { admin, signedIn } = stage;
  const type = await designType(admin, { ...faultReports, keep: { mine: true } });
  const kim = await signedIn({
    username: 'kim',
    perms: ['query', 'add', 'finish'].map(type.permission),
    dataScope: dataScopes.self,
  });
  const ann = await signedIn({ username: 'ann', perms: ['query', 'approve'].map(type.permission) });
  async function report(title, ...steps) {
    const { id } = await admin.must(type.api.create, { body: { title, assigneeId: kim.id } });
    for (const step of steps)
      await admin.must(type.api.step, { params: { id, step }, body: { reason: 'No photo' } });
    return id;
  }
  return { ...stage, type, kim, ann, report };
}

test('a worker’s Home has what is returned and assigned to them, before any figure, and follows a colleague', async () => {
  const { kim, report } = await crew();
  await report('Finished', 'finish');
  await report('Closed', 'finish', 'approve');
  const id = await report('Sent back', 'finish', 'return');
  for (const number of [1, 2, 3, 4, 5]) await report(`Job ${number}`);
  const { user } = renderApp('/dashboard', kim);

  await expectPile('Returned to me', ['Sent back']);
  expect(screen.getByRole('main')).toHaveTextContent(/Returned to me.*People online/);
  await waitFor(() =>
    expect(screen.getByRole('region', { name: 'People online' })).toHaveTextContent('Live'),
  );
  await report('Job 6');
  await user.click(await screen.findByRole('button', { name: 'Show more' }));
  await expectPile(
    'Assigned to me',
    [1, 2, 3, 4, 5, 6].map((number) => `Job ${number}`),
  );
  expect(screen.queryByRole('group', { name: 'Waiting for my approval' })).toBeNull();

  await user.click(screen.getByRole('link', { name: /^Sent back ?No photo/ }));
  await waitFor(() => expect(address()).toBe(`/records/faults/${id}?title=F-3`));
});

test('at a first sign-in, the figures wait for the work that stands above them', async () => {
  const { kim, report } = await crew();
  await report('Job');
  const download = gate();
  network.use(http.get(/sync\/records(:|%3A)faults/, () => download.opened));
  renderApp('/dashboard', kim);

  await screen.findByRole('button', { name: 'Add fault report' });
  expect(screen.getByText('People online')).not.toBeVisible();
  download.open();
  await expectPile('Assigned to me', ['Job']);
  await waitFor(() => expect(screen.getByText('People online')).toBeVisible());
});

test('the figures do not wait for a download that never ends', async () => {
  const { kim } = await crew();
  network.use(http.get(/sync\/records(:|%3A)faults/, () => gate().opened));
  renderApp('/dashboard', kim);

  await waitFor(() => expect(screen.getByText('People online')).toBeVisible(), { timeout: 20_000 });
  expect(screen.queryByText('Nothing is waiting for you')).toBeNull();
});

test('an approver’s device keeps what waits for them, though it is not their own', async () => {
  const { ann, report } = await crew();
  await report('Open');
  await report('Finished', 'finish');
  renderApp('/dashboard', ann);

  await expectPile('Waiting for my approval', ['Finished']);
  expect(screen.queryByRole('button', { name: /^Add / })).toBeNull();
});

test('approvals wait in the order in which they were done, and one that meets a conflict waits again', async () => {
  const { server, admin, ann, type, report } = await crew();
  const id = await report('Done last');
  await report('Done first', 'finish');
  server.clock.advance(1000);
  await admin.must(type.api.step, { params: { id, step: 'finish' }, body: {} });
  renderApp('/dashboard', ann);
  await expectPile('Waiting for my approval', ['Done first', 'Done last']);

  await goOffline();
  const row = await admin.must(type.api.get, { params: { id } });
  await act(() => syncer().submit([stepChange(type, row, defaultWorkflow.steps[1], ann.id)]));
  await expectPile('Waiting for my approval', ['Done first']);
  await admin.must(type.api.update, { params: { id }, body: { title: 'Changed' } });
  goOnline(server);
  await expectPile('Waiting for my approval', ['Done first', 'Changed']);
  expect(screen.getByRole('img', { name: 'Conflict' })).toBeVisible();
});

test('a report is added from Home without a network', async () => {
  const { server, admin, type, kim } = await crew();
  const { user } = renderApp('/dashboard', kim);
  await screen.findByText('Nothing is waiting for you');
  await goOffline();

  await user.click(screen.getByRole('button', { name: 'Add fault report' }));
  const form = await drawer('Add fault report');
  await retype(user, form.getByLabelText(/^Title/), 'Leak');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText(/^Saved on this device/);
  goOnline(server);
  await expectOutboxEmpty();
  expect((await admin.must(type.api.page)).list).toMatchObject([{ title: 'Leak' }]);
});

test('Home follows unsent steps and a change of workflow, without bringing a large list into memory', async () => {
  const { admin, ann, type, report } = await crew();
  const id = await report('Sent on', 'finish');
  for (let at = 0; at < limits.syncRows; at++) await admin.must(type.api.create, { body: { title: 'Job' } });
  const steps = defaultWorkflow.steps.map((step) => ({ ...step, approves: false }));
  await designType(admin, { ...faultReports, workflow: { ...defaultWorkflow, steps } });
  renderApp('/dashboard', ann);
  await screen.findByText('Nothing is waiting for you');

  await designType(admin, faultReports);
  await expectPile('Waiting for my approval', ['Sent on']);

  await goOffline();
  const row = await admin.must(type.api.get, { params: { id } });
  await act(() => syncer().submit([stepChange(type, row, defaultWorkflow.steps[1], ann.id)]));
  await screen.findByText('Nothing is waiting for you');
  expect(device.getState().lists.inMemory()).not.toContain(type.resource);
});
