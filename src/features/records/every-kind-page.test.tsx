import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { call } from '@/api/client';
import { save } from '@/manage/saving/write';
import { typeCollection } from '@/records/type-collection';
import { address, drawer, pick, renderApp, retype, rowNames } from '../../../tests/support/console';
import { expectPill } from '../../../tests/support/console-device';
import { expectOutboxEmpty, goOffline, goOnline } from '../../../tests/support/console-offline';
import { fleet } from '../../../tests/support/console-records';
import { depots, vehicles } from '../../../tests/support/vehicle-types';

test('offline, a form takes a value of every kind, and the server stores each as it was meant', async () => {
  const { server, admin, newUser, newDepartment } = await fleet();
  const [kim, north] = [await newUser('kim', { nickname: 'Kim' }), await newDepartment('North')];
  const depot = await admin.must(depots.api.create, { body: { name: 'Quay' } });
  const { user } = renderApp('/records/vehicles', admin);
  await goOffline();

  await user.click((await screen.findAllByRole('button', { name: 'Add vehicle' }))[0]);
  const form = await drawer('Add vehicle');
  expect(form.queryByLabelText(/^Fault/)).toBeNull();
  await user.click(form.getByRole('radio', { name: 'Broken down' }));
  const typed = {
    Plate: ' AB12 CDE ',
    Fault: 'Flat tyre',
    Load: '3.5',
    Phone: '+44 7700 900142',
    Email: 'fleet@example.com',
    'Parked at': '51.5, -0.12',
  };
  for (const [label, text] of Object.entries(typed))
    await retype(user, form.getByLabelText(new RegExp(`^${label}`)), text);
  await pick(user, form.getByLabelText('Crew'), /Kim/);
  await pick(user, form.getByLabelText('Owner'), 'North');
  await pick(user, form.getByLabelText('Depot'), 'Quay');
  await user.click(form.getByLabelText('Electric'));
  await user.click(form.getByRole('checkbox', { name: 'High' }));
  fireEvent.change(form.getByLabelText('Service due'), { target: { value: '2027-03-01' } });
  fireEvent.change(form.getByLabelText('Last seen'), { target: { value: '2027-02-01T08:30' } });
  await user.click(form.getByRole('button', { name: 'Save' }));

  const row = within((await screen.findByText('Waiting to sync')).closest('tr'));
  for (const text of ['Broken down', 'Admin', 'North', 'Quay']) await row.findByText(text);
  await user.click(await row.findByRole('link', { name: 'AB12 CDE' }));
  for (const text of ['Flat tyre', '3.5 t', 'High']) await screen.findByText(text, { selector: 'dd, dd *' });
  goOnline(server);
  await expectOutboxEmpty();
  expect((await admin.must(vehicles.api.page)).list).toMatchObject([
    {
      plate: 'AB12 CDE',
      status: 'broken',
      fault: 'Flat tyre',
      crew: [kim],
      owner: north,
      depot: depot.id,
      load: 3.5,
      seats: 2,
      electric: true,
      due: '2027-03-01',
      seenAt: new Date('2027-02-01T08:30').toISOString(),
      levels: ['H'],
      phone: '+447700900142',
      email: 'fleet@example.com',
      place: { lat: 51.5, lng: -0.12 },
    },
  ]);
});

test('a filter lives in the address, and offline a form refuses any unique value that is taken', async () => {
  const { admin } = await fleet();
  await admin.must(vehicles.api.create, { body: { plate: 'Van', vin: 'V1', status: 'ok' } });
  await admin.must(vehicles.api.create, { body: { plate: 'Lorry' } });
  const { user } = renderApp('/records/vehicles', admin);
  await goOffline();

  await user.click(await screen.findByRole('button', { name: 'Edit Lorry' }));
  const form = await drawer('Edit vehicle');
  await retype(user, form.getByLabelText('VIN'), 'v1');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(form.getByLabelText('VIN')).toBeInvalid());
  await user.clear(form.getByLabelText('VIN'));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());

  await user.click(screen.getAllByRole('button', { name: 'Condition' })[0]);
  await user.click(await screen.findByRole('menuitemradio', { name: 'In service' }));
  await waitFor(() => expect(rowNames()).toEqual(['Van']));
  expect(address()).toBe('/records/vehicles?status=ok');
});

test('fixing a change that was queued before a field existed leaves a colleague’s value in that field', async () => {
  const { server, admin } = await fleet();
  const params = await admin.must(vehicles.api.create, { body: { plate: 'Van' } });
  const { vin: _vin, id, ...older } = await admin.must(vehicles.api.form, { params });
  const { user } = renderApp('/records/vehicles', admin);
  await goOffline();
  await save(typeCollection(vehicles), {
    id,
    values: { ...older, plate: 'Lorry' },
    base: older,
    context: {},
  });
  await admin.must(vehicles.api.create, { body: { plate: 'Lorry' } });
  await admin.must(vehicles.api.update, { params, body: { vin: 'V1' } });
  goOnline(server);
  await expectPill('1 needs you');

  await user.click(screen.getByLabelText(/^Sync: /));
  await user.click(await (await drawer('Sync')).findByRole('button', { name: 'Fix' }));
  const form = await drawer('Edit vehicle');
  await retype(user, form.getByLabelText(/^Plate/), 'Bus');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await expectOutboxEmpty();
  expect(await admin.must(vehicles.api.form, { params })).toMatchObject({ plate: 'Bus', vin: 'V1' });
});

test('a queued change to a field that is gone is refused in words, and can be sent without it', async () => {
  const { server, admin } = await fleet();
  const { user } = renderApp('/records/vehicles', admin);
  await goOffline();
  const collection = typeCollection(vehicles);
  const values = { ...collection.blank, plate: 'Van', colour: 'red' };
  await save(collection, { id: crypto.randomUUID(), values, context: {} });
  goOnline(server);
  await expectPill('1 needs you');

  await user.click(await screen.findByRole('button', { name: 'Edit Van' }));
  const form = await drawer('Add vehicle');
  await form.findByText(/^colour: /);
  await user.click(form.getByRole('button', { name: 'Save' }));
  await expectOutboxEmpty();
  expect((await admin.must(vehicles.api.page)).list).toMatchObject([{ plate: 'Van' }]);
});

test('a number stays a number in a field whose name other servers use for ids, in a row and in a conflict', async () => {
  const { admin } = await fleet();
  const params = await admin.must(depots.api.create, { body: { name: 'Quay', value: 12.5 } });
  renderApp('/records/depots', admin);
  await screen.findByText('Quay');

  expect((await call(depots.api.page, {})).list).toMatchObject([{ value: 12.5 }]);
  const clashing = call(depots.api.update, { params, body: { value: 9, base: { value: 1 } } });
  await expect(clashing).rejects.toMatchObject({ data: { current: { value: 12.5 } } });
});
