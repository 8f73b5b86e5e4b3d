import { act, screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { device, syncer } from '@/offline/device';
import { useRecordTypes } from '@/records/known-types';
import { restartSession } from '@/sync/lifecycle';
import { recordRequests } from '../../../tests/msw/network';
import {
  address,
  answer,
  drawer,
  heading,
  pick,
  renderApp,
  retype,
  rowNames,
} from '../../../tests/support/console';
import {
  expectListsStored,
  expectOutboxEmpty,
  fillForm,
  goOffline,
  goOnline,
} from '../../../tests/support/console-offline';
import { expectNoDialog, fieldWork, press } from '../../../tests/support/console-records';
import { designType } from '../../../tests/support/record-types';

const list = '/records/repairs';
const expectRows = (...names) => waitFor(() => expect(rowNames()).toEqual(names));
const depth = { id: 'depth', kind: 'number', label: { en: 'Depth' }, required: true };

test('a type opens offline from what the device has stored, with its rows', async () => {
  const { kim, report } = await fieldWork();
  await report('Leaning');
  const { router } = renderApp(list, kim);
  await goOffline();

  await act(async () => restartSession());
  expect(useRecordTypes.getState()).toEqual([]);
  await act(() => router.invalidate());
  await expectRows('Leaning');
});

test('a new version reaches the list and keeps its snapshot, while an open form saves under the old one', async () => {
  const { admin, kim, repairs, definition, redesign, report } = await fieldWork();
  await report('Leaning');
  const { user } = renderApp(list, kim);
  await expectListsStored();
  const { copy } = device.getState().heads[repairs.resource];
  await press(user, 'Add repair');
  const form = await drawer('Add repair');

  await act(() => redesign({ fields: [...definition.fields, depth] }));
  await screen.findByText('Depth', { selector: 'th *' });
  expect(form.queryByLabelText(/^Depth/)).toBeNull();
  await retype(user, form.getByLabelText(/^Title/), 'Cracked');
  await press(user, 'Save', form);
  await expectNoDialog();
  await expectOutboxEmpty();
  expect((await admin.must(repairs.api.page)).total).toBe(2);
  expect(device.getState().heads[repairs.resource].copy).toBe(copy);

  await press(user, 'Add repair');
  expect((await drawer('Add repair')).getByLabelText(/^Depth/)).toBeVisible();
});

test('rows of a newer version make the device fetch that version first', async () => {
  const { admin, kim, repairs, definition, report } = await fieldWork();
  renderApp(list, kim);
  await expectListsStored();
  await designType(admin, { ...definition, fields: [...definition.fields, depth] });
  await report('Deep', { depth: 17 });

  await act(() => syncer().refresh([repairs.resource]));
  await screen.findByText('Deep');
  expect(screen.getByText('17')).toBeVisible();
});

test('a user without types asks for none', async () => {
  const { signedIn } = await fieldWork();
  const requests = recordRequests();
  renderApp('/dashboard', await signedIn({ username: 'lee' }));
  await expectListsStored();
  expect(requests.lines().join()).toContain('/user/me');
  expect(requests.lines().join()).not.toContain('record');
});

test('someone who may add but not list can add, offline too', async () => {
  const { server, admin, repairs, signedIn } = await fieldWork();
  const { user } = renderApp(
    `${list}?add=1`,
    await signedIn({ username: 'lee', perms: [repairs.permission('add')] }),
  );
  await press(user, 'Cancel', await drawer('Add repair'));
  await heading('Repairs');
  await goOffline();
  await fillForm(user, 'Add repair', 'Add repair', { Title: 'Sparks' });
  goOnline(server);
  await expectOutboxEmpty();
  expect((await admin.must(repairs.api.page)).list).toMatchObject([{ title: 'Sparks' }]);
});

test('a record made offline passes the filters for its author and the first state, and may link to another', async () => {
  const { server, admin, kim, repairs } = await fieldWork();
  const { user } = renderApp('/records/poles', kim);
  await goOffline();
  await fillForm(user, 'Add pole', 'Add pole', { Name: 'P7' });

  location.hash = `${list}?state=open&createBy=${kim.id}&add=1`;
  const form = await drawer('Add repair');
  await retype(user, form.getByLabelText(/^Title/), 'Leaning');
  await pick(user, form.getByLabelText('Pole'), 'P7');
  await press(user, 'Save', form);
  await expectRows('Leaning');

  goOnline(server);
  await expectOutboxEmpty();
  const [row] = (await admin.must(repairs.api.page)).list;
  expect(row.names[row.pole]).toBe('P7');
  await screen.findByText('R-1');
});

test('a record is found by its number, in the list and by Ctrl+K, which opens its page', async () => {
  const { kim, report } = await fieldWork();
  await report('Leaning');
  const id = await report('Cracked');
  const { user } = renderApp(`${list}?keywords=r-2`, kim);
  await goOffline();
  await expectRows('Cracked');

  await user.keyboard('{Control>}k{/Control}');
  const palette = await drawer('Search');
  await retype(user, palette.getByRole('combobox'), 'R-2');
  await user.click(await palette.findByRole('option', { name: /Cracked/ }));
  await heading('Cracked');
  await waitFor(() => expect(address()).toBe(`${list}/${id}?title=R-2`));
});

test('filters that the designer did not choose wait behind "More filters", unless they are in use', async () => {
  const { admin, report } = await fieldWork();
  await report('Leaning');
  const { user } = renderApp(`${list}?createTimeFrom=2020-01-01`, admin);
  await expectRows('Leaning');
  expect(screen.getByRole('button', { name: /^Created: / })).toBeVisible();
  expect(screen.queryByRole('combobox', { name: 'Pole' })).toBeNull();
  await press(user, 'More filters');
  expect(screen.getByRole('combobox', { name: 'Pole' })).toBeVisible();
});

test('offline, selected records are assigned and moved on, leaving out one that lacks a field', async () => {
  const { server, admin, kim, report, stored } = await fieldWork();
  const [ready, lacking] = [await report('Ready', { done: 'Fixed' }), await report('Lacking')];
  const { user } = renderApp(list, admin);
  await goOffline();

  await user.click(await screen.findByLabelText('Select all on this page'));
  await press(user, 'Assign');
  const form = await drawer('Assign: 2 records');
  await pick(user, form.getByLabelText('Assigned to'), /kim/);
  await press(user, 'Assign', form);
  await expectNoDialog();

  await user.click(screen.getByLabelText('Select all on this page'));
  await press(user, 'Mark as done');
  await screen.findByText('Lacking: Work done must be filled in first');
  await answer(user, 'Mark as done');
  await within(screen.getByRole('table')).findByText('Done');

  goOnline(server);
  await expectOutboxEmpty();
  expect(await stored(ready)).toMatchObject({ state: 'done', assigneeId: kim.id });
  expect(await stored(lacking)).toMatchObject({ state: 'open', assigneeId: kim.id });
});

test('a locked record, and one outside the scope of the permission, cannot be edited', async () => {
  const { admin, repairs, report, step, signedIn, server } = await fieldWork();
  const approved = await report('Approved', { done: 'Fixed' });
  await step(admin, approved, 'finish');
  await step(admin, approved, 'approve');
  await report('Theirs');
  const lee = await signedIn({
    username: 'lee',
    perms: ['add', 'edit'].map(repairs.permission),
    dataScope: 4,
  });
  await report('Mine', {}, lee);
  const reader = await server.addUser({ username: 'reader', perms: [repairs.access] });
  await server.db.insertInto('userRoles').values({ userId: lee.id, roleId: reader.roleId }).execute();
  const { user } = renderApp(list, lee);

  expect(await screen.findByRole('button', { name: 'Edit Mine' })).toBeEnabled();
  expect(screen.getByRole('button', { name: 'Edit Theirs' })).toBeDisabled();
  expect(screen.getByRole('button', { name: 'Edit Approved' })).toBeDisabled();
  await user.click(screen.getByRole('link', { name: 'Theirs' }));
  await heading('Theirs');
  expect(screen.queryByRole('button', { name: 'Edit' })).toBeNull();
});

test('an archived type is read only', async () => {
  const { admin, report, redesign } = await fieldWork();
  await report('Leaning');
  renderApp(list, admin);
  await screen.findByRole('button', { name: 'Edit Leaning' });
  await act(() => redesign({ archived: true }));
  await screen.findByText(/^This type is archived/);
  await expectRows('Leaning');
  for (const name of ['Add repair', 'Edit Leaning', 'Import'])
    expect(screen.queryByRole('button', { name })).toBeNull();
});

test('a device that keeps only open records says so, and shows the rest while the server answers', async () => {
  const { admin, report, step } = await fieldWork({ keep: { open: true } });
  const id = await report('Closed', { done: 'Fixed' });
  await step(admin, id, 'finish');
  await step(admin, id, 'approve');
  await report('Leaning');
  const { user } = renderApp(list, admin);
  await expectListsStored();
  await expectRows('Leaning', 'Closed');
  await user.click(screen.getByRole('link', { name: 'Closed' }));
  await heading('Closed');

  await goOffline();
  await user.click(screen.getAllByRole('link', { name: 'Repairs' })[0]);
  await screen.findByText(/^Only the records that this device keeps/);
  await expectRows('Leaning');
});
