import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { loadCodedTypes } from '../../server/coded-types';
import { backEnd, drawer, renderApp, retype } from '../../tests/support/console';
import { expectOutboxEmpty, goOffline, goOnline } from '../../tests/support/console-offline';
import inspections from './type';

const { api } = inspections;
const passed = (equipment, more = {}) => ({ body: { equipment, result: 'pass', ...more } });
const withModules = async () => backEnd({ coded: await loadCodedTypes() });

test('an edit is queued offline, and then merges with a colleague’s', async () => {
  const { server, admin } = await withModules();
  const params = await admin.must(api.create, passed('Crane 4'));
  const { user } = renderApp('/records/inspections', await server.signIn());
  await goOffline();

  await user.click(await screen.findByRole('button', { name: 'Edit Crane 4' }));
  const form = await drawer('Edit inspection');
  await retype(user, form.getByLabelText('Notes'), 'Cable is frayed');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Waiting to sync');

  await admin.must(api.update, { params, body: { due: '2030-01-01' } });
  goOnline(server);
  await expectOutboxEmpty();
  expect(await admin.must(api.form, { params })).toMatchObject({
    notes: 'Cable is frayed',
    due: '2030-01-01',
  });
});

test('the rule’s refusal shows at its field', async () => {
  const { server } = await withModules();
  const { user } = renderApp('/records/inspections?add=1', await server.signIn());

  const form = await drawer('Add inspection');
  await retype(user, form.getByLabelText(/^Equipment/), 'Crane 4');
  await user.click(form.getByRole('radio', { name: 'Failed' }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await form.findByText('Say what is wrong');
  expect(form.getByLabelText('Notes')).toBeInvalid();
});

test('the list marks an inspection that is overdue', async () => {
  const { server, admin } = await withModules();
  await admin.must(api.create, passed('Crane 4', { due: '2020-01-01' }));
  await admin.must(api.create, passed('Pump 7', { due: '2999-01-01' }));
  renderApp('/records/inspections', await server.signIn());

  expect(await screen.findByRole('row', { name: /Crane 4/ })).toHaveTextContent('Overdue');
  expect(screen.getByRole('row', { name: /Pump 7/ })).not.toHaveTextContent('Overdue');
});
