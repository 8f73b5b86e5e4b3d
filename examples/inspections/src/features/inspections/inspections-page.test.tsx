import { screen, waitFor } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { inspectionApi } from '#contract/inspections';
import { logApi } from '#contract/logs';
import { api, network } from '../../../tests/msw/network';
import { ourServer } from '../../../tests/msw/our-server';
import { backEnd, drawer, renderApp, retype, rowNames } from '../../../tests/support/console';

async function withTwoInspections() {
  const stage = await backEnd();
  const add = (equipment) => stage.admin.must(inspectionApi.create, { body: { equipment, result: 'pass' } });
  await add('Forklift 2');
  return { ...stage, add, crane: await add('Crane 4') };
}

test('offline, the list is searched and an edit is queued; it then merges with a colleague’s, and is logged', async () => {
  const { server, admin, crane } = await withTwoInspections();
  const { user } = renderApp('/inspections', await server.signIn());
  await screen.findByRole('button', { name: 'Edit Crane 4' });
  await waitFor(() => expect(screen.getByLabelText(/^Sync: /)).not.toHaveTextContent('Syncing'));
  await user.click(screen.getByLabelText(/^Sync: /));
  await (await drawer('Sync')).findByText('2 of 2');
  await user.keyboard('{Escape}');

  network.use(http.all(api('/*'), () => HttpResponse.error()));
  await retype(user, await screen.findByRole('searchbox'), 'crane');
  await waitFor(() => expect(rowNames()).toEqual(['Crane 4']));
  await user.click(screen.getByRole('button', { name: 'Edit Crane 4' }));
  const form = await drawer('Edit inspection');
  await user.click(form.getByRole('radio', { name: 'Failed' }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Waiting to sync');

  await admin.must(inspectionApi.update, { params: crane, body: { notes: 'Cable is frayed' } });
  network.resetHandlers(...ourServer(server));
  dispatchEvent(new Event('online'));
  await screen.findByText('Cable is frayed');
  await expect
    .poll(() => admin.must(inspectionApi.form, { params: crane }))
    .toMatchObject({ result: 'fail', notes: 'Cable is frayed' });

  const [entry] = (await admin.must(logApi.page, { query: { module: 'app-inspections' } })).list;
  expect(await admin.must(logApi.entry, { params: entry })).toMatchObject({
    module: 'Inspections',
    content: 'Edit inspection Crane 4',
    changes: [{ label: 'Result', before: 'Passed', after: 'Failed' }],
  });
});

test('a reader has the page in their menu, sees new rows arrive, and cannot write', async () => {
  const { signedIn, add, crane } = await withTwoInspections();
  const reader = await signedIn({ username: 'kim', perms: ['app:inspection:query'] });
  const { user } = renderApp('/dashboard', reader);
  await waitFor(() =>
    expect(screen.getByRole('region', { name: 'People online' })).toHaveTextContent('Live'),
  );
  await user.click(screen.getAllByRole('link', { name: 'Inspections' })[0]);
  await screen.findByText('Crane 4');

  await add('Pump 7');
  await screen.findByText('Pump 7');
  expect(screen.queryByRole('button', { name: /^(Add|Edit) / })).toBeNull();
  expect(await reader.call(inspectionApi.remove, { params: { ids: crane.id } })).toMatchObject({
    status: 403,
  });
});
