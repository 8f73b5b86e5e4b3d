import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { logApi } from '#contract/logs';
import { userApi } from '#contract/users';
import { backEnd, renderApp, retype, rowNames } from '../../../tests/support/console';
import { expectOutboxEmpty, fillForm, goOffline, goOnline } from '../../../tests/support/console-offline';

test('an employee number and a job title are edited and found offline, then merged, found and logged', async () => {
  const { server, admin, newUser, newDepartment } = await backEnd();
  const params = { id: await newUser('kim', { nickname: 'Kim', deptId: await newDepartment('Depot') }) };
  const { user } = renderApp('/system/user', admin);
  await goOffline();
  await fillForm(user, 'Edit Kim', 'Edit user', { 'Employee number': ' 000123 ' });
  await retype(user, screen.getByRole('searchbox'), '000123');
  await waitFor(() => expect(rowNames()).toEqual([expect.stringContaining('Kim')]));

  await admin.must(userApi.update, { params, body: { jobTitle: '线路工' } });
  goOnline(server);
  await expectOutboxEmpty();
  for (const keywords of ['000123', 'xianlu'])
    expect((await admin.must(userApi.page, { query: { keywords } })).list).toMatchObject([
      { employeeNumber: '000123', jobTitle: '线路工' },
    ]);
  const [entry] = (await admin.must(logApi.page, { query: { recordId: params.id } })).list;
  expect((await admin.must(logApi.entry, { params: entry })).changes).toMatchObject([
    { label: 'Employee number', after: '000123' },
  ]);
});
