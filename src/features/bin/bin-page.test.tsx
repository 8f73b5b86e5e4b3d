import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { backEnd, renderApp } from '../../../tests/support/console';
import { designType, faultReports } from '../../../tests/support/record-types';

test('the bin lists a deleted record and a user, and puts one back', async () => {
  const { server, admin, newUser } = await backEnd();
  const { api } = await designType(admin, faultReports);
  const { id } = await admin.must(api.create, { body: { title: 'Leak' } });
  await admin.must(api.remove, { params: { ids: id } });
  await admin.must(userApi.remove, { params: { ids: await newUser('kim') } });
  const { user } = renderApp('/system/bin', await server.signIn());

  expect(await screen.findByRole('row', { name: /Leak/ })).toHaveTextContent(/F-1.*Fault reports.*Admin/);
  await user.dblClick(screen.getByRole('button', { name: 'Restore Leak' }));
  await screen.findByText('Leak is back in Fault reports');
  await waitFor(() => expect(screen.queryByRole('row', { name: /Leak/ })).toBeNull());
  expect(screen.getByRole('button', { name: 'Restore kim' })).toBeEnabled();
  expect((await admin.must(api.page)).list).toMatchObject([{ id }]);
});
