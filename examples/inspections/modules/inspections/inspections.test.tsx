import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { logApi } from '#contract/logs';
import { dataScopes } from '#contract/roles';
import { backEnd, drawer, renderApp, retype, rowNames } from '../../tests/support/console';
import { expectOutboxEmpty, goOffline, goOnline } from '../../tests/support/console-offline';
import { inspections } from './type';

const { api } = inspections;
const passed = (equipment) => ({ body: { equipment, result: 'pass' } });

test('offline, the list is searched and an edit is queued; it then merges with a colleague’s, and is logged', async () => {
  const { server, admin, newUser } = await backEnd();
  const kim = await newUser('kim', { nickname: 'Kim Lee' });
  await admin.must(api.create, passed('Forklift 2'));
  const params = await admin.must(api.create, passed('Crane 4'));
  const { user } = renderApp('/inspections', await server.signIn());
  await goOffline();

  await retype(user, await screen.findByRole('searchbox'), 'crane');
  await waitFor(() => expect(rowNames()).toEqual(['Crane 4']));
  await user.click(screen.getByRole('button', { name: 'Edit Crane 4' }));
  const form = await drawer('Edit inspection');
  await user.click(form.getByRole('radio', { name: 'Failed' }));
  await retype(user, form.getByLabelText('Inspector'), 'kim');
  await user.click(await screen.findByRole('option', { name: /Kim Lee/ }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Waiting to sync');

  await admin.must(api.update, { params, body: { notes: 'Cable is frayed' } });
  goOnline(server);
  await expectOutboxEmpty();
  expect(await admin.must(api.form, { params })).toMatchObject({
    result: 'fail',
    inspector: kim,
    notes: 'Cable is frayed',
  });

  const [entry] = (await admin.must(logApi.page, { query: { module: inspections.resource } })).list;
  expect(await admin.must(logApi.entry, { params: entry })).toMatchObject({
    content: 'Edit inspection Crane 4',
    changes: [
      { label: 'Result', before: 'Passed', after: 'Failed' },
      { label: 'Inspector', after: expect.stringContaining('Kim Lee') },
    ],
  });
});

test('an inspector must be a real person', async () => {
  const { admin } = await backEnd();
  const answer = await admin.call(api.create, { body: { ...passed('Crane 4').body, inspector: 'nobody' } });
  expect([answer.status, Object.keys(answer.data.fields)]).toEqual([400, ['inspector']]);
});

test('a reader sees their own department’s records arrive, and cannot write', async () => {
  const { admin, signedIn, newDepartment } = await backEnd();
  const inDepot = { deptId: await newDepartment('Depot'), dataScope: dataScopes.department };
  const reader = await signedIn({ username: 'kim', perms: ['app:inspections:query'], ...inDepot });
  const colleague = await signedIn({ username: 'lee', perms: ['app:inspections:add'], ...inDepot });
  await admin.must(api.create, passed('Crane 4'));
  const { user } = renderApp('/dashboard', reader);
  await waitFor(() =>
    expect(screen.getByRole('region', { name: 'People online' })).toHaveTextContent('Live'),
  );
  await user.click(screen.getAllByRole('link', { name: 'Inspections' })[0]);
  await screen.findByText('No inspections yet');

  const { id } = await colleague.must(api.create, passed('Pump 7'));
  await waitFor(() => expect(rowNames()).toEqual(['Pump 7']));
  expect(screen.queryByRole('button', { name: /^(Add|Edit) / })).toBeNull();
  expect(await reader.call(api.remove, { params: { ids: id } })).toMatchObject({ status: 403 });
});
