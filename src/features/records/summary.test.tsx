import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { address, backEnd, choose, renderApp } from '../../../tests/support/console';
import { goOffline } from '../../../tests/support/console-offline';
import { designType, faultReports } from '../../../tests/support/record-types';

async function withFaults(definition) {
  const { admin } = await backEnd();
  const { api } = await designType(admin, definition);
  for (const title of ['Leak at the pump', 'Leak in the yard', 'Fallen pole']) {
    const { id } = await admin.must(api.create, { body: { title } });
    const steps = title.includes('yard') ? ['finish', 'approve'] : [];
    for (const step of steps) await admin.must(api.step, { params: { id, step }, body: {} });
  }
  return admin;
}

const expectBars = (name, ...bars) =>
  waitFor(() => {
    const rows = [...screen.getByRole('table', { name }).querySelectorAll('tbody tr')];
    expect(rows.map(({ cells }) => `${cells[0].textContent} ${cells[1].textContent}`)).toEqual(bars);
  });

test('the summary counts what the list’s filters keep, offline too, and a bar leads to its rows', async () => {
  const { user } = renderApp('/records/faults?keywords=leak', await withFaults(faultReports));
  await screen.findByText('Leak at the pump');
  await goOffline();
  await user.click(screen.getByRole('button', { name: 'Summary' }));
  await expectBars('By state', 'Open 1', 'Done 0', 'Approved 1');

  await choose(user, 'By state', 'Assigned to');
  await screen.findByText('2 more have none.');
  await choose(user, 'By assigned to', 'State');
  await user.click(await screen.findByRole('link', { name: 'Approved' }));
  const list = within(await screen.findByRole('table', { name: 'Fault reports' }));
  await waitFor(() => expect(list.getAllByRole('row')).toHaveLength(2));
  expect(list.getByText('Leak in the yard')).toBeVisible();
  expect(address()).toContain('keywords=leak');
});

test('where devices keep only some records, the server counts while it answers', async () => {
  renderApp('/records/faults?view=summary', await withFaults({ ...faultReports, keep: { open: true } }));
  await expectBars('By state', 'Open 2', 'Done 0', 'Approved 1');
  await goOffline();
  await expectBars('By state', 'Open 2', 'Done 0', 'Approved 0');
});

test('the records that lack a value lead to a list of them, whose filter can be taken off', async () => {
  const admin = await withFaults(faultReports);
  const [{ id }] = (await admin.must({ method: 'GET', path: '/records/faults/page' })).list;
  const { userId } = await admin.must(accountApi.me);
  await admin.must({ method: 'PUT', path: `/records/faults/${id}` }, { body: { assigneeId: userId } });
  const { user } = renderApp('/records/faults?view=summary&by=assigneeId', admin);

  await user.click(await screen.findByRole('link', { name: '2 more have none.' }));
  await screen.findByText('Leak at the pump');
  await waitFor(() => expect(screen.queryByText('Fallen pole')).toBeNull());
  await choose(user, 'Left empty: Assigned to', 'Any');
  await screen.findByText('Fallen pole');
});
