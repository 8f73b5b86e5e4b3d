import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { limits } from '#contract/limits';
import { userApi } from '#contract/users';
import { usePresence } from '@/sync/refresh/live';
import { backEnd, choose, drawer, heading, renderApp, rowNames } from '../../../tests/support/console';
import { leaveEndOfHour } from '../../../tests/support/server-scene';

test("History in a row's menu opens that record's entries, each with its changes", async () => {
  const { admin, newUser } = await backEnd();
  const id = await newUser('kim');
  await newUser('lee');
  await admin.must(userApi.update, { params: { id }, body: { mobile: '13800000001' } });
  const { user } = renderApp('/system/user', admin);

  await choose(user, 'More for kim', 'History');
  await heading('History of kim');
  await waitFor(() => expect(rowNames()).toEqual(['Edit user kim', 'Add user kim']));

  await user.click(screen.getByRole('button', { name: 'Details of: Edit user kim' }));
  expect(
    await (await drawer('Edit user kim')).findByRole('row', { name: 'Mobile – 13800000001' }),
  ).toBeVisible();
});

test('an open log shows new entries as they are made', async () => {
  const { admin, newDepartment } = await backEnd();
  renderApp('/system/log', admin);
  await screen.findByRole('row', { name: /Sign in.*Admin \(admin\)/ });
  await waitFor(() => expect(usePresence.getState().state).toBe('connected'));

  for (const name of ['North', 'South']) {
    await newDepartment(name);
    await waitFor(() => expect(rowNames()[0]).toBe(`Add department ${name}`));
  }
});

test('an entry that stands for several refusals says how many, in the list and in its details', async () => {
  const { server, admin } = await backEnd();
  leaveEndOfHour(server);
  for (let count = 0; count < limits.refusalsLogged + 3; count++)
    await admin.call(userApi.create, { body: {} });
  const { user } = renderApp('/system/log', admin);

  const row = await screen.findByRole('row', { name: /3 times, until / });
  await user.click(within(row).getByRole('button', { name: /^Details/ }));
  expect((await drawer('Add user')).getByText(/^3 times, until /)).toBeVisible();
});
