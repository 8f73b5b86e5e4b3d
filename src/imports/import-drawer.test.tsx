import { act, fireEvent, screen, waitFor, within } from '@testing-library/react';
import { http } from 'msw';
import { expect, onTestFinished, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { roleApi } from '#contract/roles';
import { userApi } from '#contract/users';
import { setPreference } from '@/preferences/preferences';
import { queryClient } from '@/sync/queries';
import { api, gate, network, recordRequests } from '../../tests/msw/network';
import { answer, backEnd, pick, renderApp, retype } from '../../tests/support/console';
import { chooseCsv, confirmImport, expectPreview, openImport } from '../../tests/support/console-import';
import { fleet } from '../../tests/support/console-records';
import { depots, vehicles } from '../../tests/support/vehicle-types';

async function importing(path = '/system/user', fill = async (_stage) => {}) {
  const stage = await (path.startsWith('/records') ? fleet() : backEnd());
  await fill(stage);
  const { user } = renderApp(path, stage.admin);
  const stored = async (keywords) => (await stage.admin.must(userApi.page, { query: { keywords } })).list[0];
  return { ...stage, user, stored, dialog: await openImport(user) };
}

const columnOf = (dialog, heading) =>
  dialog.getByLabelText(new RegExp(`^Import column \\w+, ${heading}, as`));
const rowsOf = (dialog, name) =>
  [...dialog.getByRole('list', { name }).children].map((row) => row.textContent);

test('a column that may be a status must be decided, and nothing is chosen for it', async () => {
  const { user, dialog, stored } = await importing();
  chooseCsv(
    dialog,
    'Username,Name,Roles,Department,HR flag',
    'kim,Kim,STAFF,HQ,Disabled',
    'lee,Lee,STAFF,HQ,Active',
  );
  await dialog.findByText('The file needs a decision before it can be checked.');
  expect(columnOf(dialog, 'HR flag')).toHaveValue('');
  expect(columnOf(dialog, 'HR flag')).toHaveAccessibleDescription(/status/i);
  expect(dialog.getByRole('button', { name: 'Import' })).toBeDisabled();

  await pick(user, columnOf(dialog, 'HR flag'), 'Status');
  await expectPreview(dialog, 2, 0, 0, 0);
  expect(columnOf(dialog, 'HR flag')).toHaveFocus();
  await confirmImport(user, dialog);
  expect(await stored('kim')).toMatchObject({ status: 0 });
});

test('a target moves to the column that it is picked for', async () => {
  const { user, dialog, stored } = await importing();
  chooseCsv(
    dialog,
    'Username,Name,Roles,Department,Mobile,Pager',
    'kim,Kim,STAFF,HQ,13800000001,13800000002',
  );
  await expectPreview(dialog, 1, 0, 0, 0);
  await pick(user, columnOf(dialog, 'Pager'), 'Mobile');
  expect(columnOf(dialog, 'Mobile')).toHaveValue('Leave out');
  await confirmImport(user, dialog);
  expect(await stored('kim')).toMatchObject({ mobile: '13800000002' });
});

test('the one changed row among many is shown, before and after, once updating is on', async () => {
  const lines = Array.from({ length: 150 }, (_, at) => `person${at},Person ${at},STAFF,HQ`);
  const { user, dialog, stored } = await importing();
  chooseCsv(dialog, 'Username,Name,Roles,Department', ...lines);
  await confirmImport(user, dialog);

  chooseCsv(dialog, 'Username,Name,Roles,Department', ...lines.with(140, 'person140,Renamed,STAFF,HQ'));
  await expectPreview(dialog, 0, 0, 149, 1);
  await user.click(dialog.getByLabelText(/Turn this on to import 1 row that changes a record/));
  await expectPreview(dialog, 0, 1, 149, 0);
  expect(rowsOf(dialog, 'Changed')).toEqual([expect.stringMatching(/^Row 142.*Name: Person 140 → Renamed$/)]);
  await user.click(dialog.getByRole('radio', { name: 'Unchanged 149' }));
  expect(rowsOf(dialog, 'Unchanged')).toHaveLength(20);
  await confirmImport(user, dialog);
  expect(await stored('person140')).toMatchObject({ nickname: 'Renamed' });
});

test('nothing can be confirmed while a preview is on its way, and a late answer is not heard', async () => {
  const { user, dialog, stored, roles } = await importing();
  chooseCsv(dialog, 'Username,Name,Department', 'kim,Kim,HQ');
  await expectPreview(dialog, 0, 0, 0, 1);
  expect(dialog.getByRole('group', { name: 'Roles' })).toHaveAccessibleDescription(
    '1 row has none, and needs one.',
  );

  const [arrived, held] = [gate(), gate()];
  async function hold() {
    arrived.open();
    await held.opened;
  }
  network.use(http.post(api('/user/import'), hold, { once: true }));
  await user.click(await dialog.findByRole('checkbox', { name: 'Administrator' }));
  await arrived.opened;
  await user.click(dialog.getByRole('checkbox', { name: 'Administrator' }));
  await user.click(dialog.getByRole('checkbox', { name: 'Staff' }));
  expect(dialog.getByRole('button', { name: 'Import' })).toBeDisabled();
  await expectPreview(dialog, 1, 0, 0, 0);
  held.open();

  expect(dialog.getByRole('checkbox', { name: 'Staff' })).toHaveFocus();
  await confirmImport(user, dialog);
  expect(await stored('kim')).toMatchObject({ roleIds: [roles.staff] });
});

test('what a colleague changes after the preview is shown before it is overwritten', async () => {
  const { user, dialog, stored, admin } = await importing();
  chooseCsv(dialog, 'Username,Name,Roles,Department', 'kim,Kim,STAFF,HQ');
  await confirmImport(user, dialog);
  chooseCsv(dialog, 'Username,Name,Roles,Department', 'kim,Kim,STAFF,HQ', 'lee,Lee,STAFF,HQ');
  await user.click(await dialog.findByLabelText(/Update records that already exist/));
  await expectPreview(dialog, 1, 0, 1, 0);

  const kim = await stored('kim');
  await admin.must(userApi.update, { params: { id: kim.id }, body: { ...kim, nickname: 'Kimberly' } });
  await user.click(dialog.getByRole('button', { name: 'Import 1 row' }));
  expect(await dialog.findByRole('alert')).toHaveTextContent('the list has changed since the preview');
  expect(rowsOf(dialog, 'Changed')[0]).toMatch(/Kimberly → Kim$/);
  // The second half of a double click.
  fireEvent.click(dialog.getByRole('button', { name: 'Import 2 rows' }), { detail: 2 });
  expect(dialog.getByRole('alert')).toBeVisible();
  expect([(await stored('kim')).nickname, await stored('lee')]).toEqual(['Kimberly', undefined]);

  await confirmImport(user, dialog);
  expect(await stored('kim')).toMatchObject({ nickname: 'Kim' });
});

test('choices outlast a wrong file that is chosen in between', async () => {
  const { user, dialog } = await importing();
  const right = ['Username,Name,Roles,Department,Pager', 'kim,Kim,STAFF,HQ,13800000002'];
  chooseCsv(dialog, ...right);
  await expectPreview(dialog, 1, 0, 0, 0);
  await pick(user, columnOf(dialog, 'Pager'), 'Mobile');
  chooseCsv(dialog, 'Username,Name', 'lee,Lee');
  await expectPreview(dialog, 0, 0, 0, 1);
  expect(dialog.getByText('No row can be imported yet.')).toBeVisible();
  chooseCsv(dialog, ...right);
  await expectPreview(dialog, 1, 0, 0, 0);
  expect(columnOf(dialog, 'Pager')).toHaveValue('Mobile');
});

test('a column that an earlier file left out is named, and the server’s words follow the language', async () => {
  const { user, dialog } = await importing();
  chooseCsv(dialog, 'Username,Name,Roles,Department,Status', 'kim,Kim,STAFF,HQ,Active');
  await expectPreview(dialog, 1, 0, 0, 0);
  await pick(user, columnOf(dialog, 'Status'), 'Leave out');
  chooseCsv(dialog, 'Username,Name,Roles,Department,Status', 'lee,Lee,STAFF,HQ,Disabled');
  expect(await dialog.findByText(/^Mapped as the last file.* Left out: Status$/)).toBeVisible();
  await expectPreview(dialog, 1, 0, 0, 0);

  onTestFinished(() => setPreference('language', 'en'));
  await act(async () => setPreference('language', 'zh-cn'));
  expect(await dialog.findByDisplayValue('用户名')).toBeVisible();
});

test('a default is checked as the form checks it, and is sent once when it is typed quickly', async () => {
  const { user, dialog } = await importing();
  chooseCsv(dialog, 'Username,Name,Roles,Department', 'kim,Kim,STAFF,HQ');
  await expectPreview(dialog, 1, 0, 0, 0);
  const { lines } = recordRequests();
  await pick(user, dialog.getByLabelText('Add a default'), 'Email');
  expect(dialog.getByRole('button', { name: 'Import 1 row' })).toBeEnabled();

  const email = dialog.getByRole('textbox', { name: 'Email' });
  await retype(user, email, 'desk@');
  await waitFor(() => expect(email).toBeInvalid());
  expect(dialog.getByRole('button', { name: 'Import' })).toBeDisabled();
  for (const value of ['desk@example.co', 'desk@example.com']) fireEvent.change(email, { target: { value } });
  await expectPreview(dialog, 1, 0, 0, 0);
  expect(rowsOf(dialog, 'New')[0]).toContain('Email: desk@example.com');
  expect(lines().filter((line) => line.startsWith('POST /user/import'))).toHaveLength(1);

  await user.keyboard('{Escape}');
  await answer(user, 'Keep editing');
  expect(email).toHaveValue('desk@example.com');
});

const roster = (name) => ['Username,Name,Department,Gender,Pager', `${name},${name},Quay,Unsaid,13800000002`];

async function mapRoster({ user, dialog }, role = 'Staff') {
  chooseCsv(dialog, ...roster('kim'), 'bad name,Bad,HQ,,');
  await expectPreview(dialog, 0, 0, 0, 2);
  await pick(user, columnOf(dialog, 'Pager'), 'Mobile');
  await user.click(await dialog.findByRole('checkbox', { name: role }));
  await pick(user, dialog.getByLabelText('What to do with Unsaid'), 'Leave empty');
  await pick(user, dialog.getByLabelText('What to do with Quay'), 'Replace');
  await pick(user, dialog.getByLabelText('Replace “Quay” with'), 'North');
  await expectPreview(dialog, 1, 0, 0, 1);
  await confirmImport(user, dialog);
}

test('a mapping carries over to the rows to fix and to the next file, until the user goes back to the guesses', async () => {
  const scene = await importing('/system/user', ({ newDepartment }) => newDepartment('North'));
  const { user, stored } = scene;
  await mapRoster(scene);
  expect(await stored('kim')).toMatchObject({ deptName: 'North', mobile: '13800000002', roleNames: 'Staff' });

  const [header, line] = roster('fixed');
  chooseCsv(scene.dialog, `${header},Row,Problem`, `${line},3,Bad username`);
  await expectPreview(scene.dialog, 1, 0, 0, 0);
  await confirmImport(user, scene.dialog);
  await user.keyboard('{Escape}');

  const dialog = await openImport(user);
  chooseCsv(dialog, ...roster('lee'));
  await expectPreview(dialog, 1, 0, 0, 0);
  expect(rowsOf(dialog, 'New')[0]).toMatch(/13800000002.*North/);
  await user.click(dialog.getByRole('button', { name: 'Back to the guesses' }));
  await expectPreview(dialog, 0, 0, 0, 1);

  chooseCsv(dialog, 'Username,Name,Department', 'lee,Lee,HQ');
  await waitFor(() => expect(rowsOf(dialog, 'Bad rows')[0]).toMatch(/^Row 2Lee leeRoles/));
  expect(dialog.queryByRole('button', { name: 'Back to the guesses' })).toBeNull();
});

test('what is remembered but no longer exists is dropped, and the rest still applies', async () => {
  let north, crew;
  const scene = await importing('/system/user', async ({ newDepartment, newRole }) => {
    [north, crew] = [await newDepartment('North'), await newRole('CREW')];
  });
  const { user, admin, stored } = scene;
  await mapRoster(scene, 'CREW');
  await user.keyboard('{Escape}');
  await admin.must(userApi.remove, { params: { ids: (await stored('kim')).id } });
  await admin.must(departmentApi.remove, { params: { ids: north } });
  await admin.must(roleApi.remove, { params: { ids: crew } });
  await waitFor(() => expect(screen.queryByText('North')).toBeNull());
  await waitFor(() => expect(queryClient.getQueryData(['roles', 'options']).data).toHaveLength(3));

  const dialog = await openImport(user);
  chooseCsv(dialog, ...roster('lee'));
  await expectPreview(dialog, 0, 0, 0, 1);
  expect(dialog.queryByRole('alert')).toBeNull();
  expect(dialog.getByLabelText('What to do with Unsaid')).toHaveValue('Leave empty');
  await user.click(await dialog.findByRole('checkbox', { name: 'Staff' }));
  await pick(user, dialog.getByLabelText('What to do with Quay'), 'Create it');
  await confirmImport(user, dialog);
  expect(await stored('lee')).toMatchObject({ deptName: 'Quay', mobile: '13800000002' });
});

test('a remembered link to a record that is gone makes bad rows, until it is taken out', async () => {
  let depot;
  const { user, dialog, admin } = await importing('/records/vehicles', async ({ admin }) => {
    await admin.must(depots.api.create, { body: { name: 'Quay' } });
    [depot] = (await admin.must(depots.api.page)).list;
  });
  chooseCsv(dialog, 'Plate', 'AB12 CDE');
  await expectPreview(dialog, 1, 0, 0, 0);
  await pick(user, dialog.getByLabelText('Add a default'), 'Depot');
  await pick(user, dialog.getByRole('combobox', { name: 'Depot' }), 'Quay');
  await confirmImport(user, dialog);
  await user.keyboard('{Escape}');
  await admin.must(vehicles.api.remove, {
    params: { ids: (await admin.must(vehicles.api.page)).list[0].id },
  });
  await admin.must(depots.api.remove, { params: { ids: depot.id } });

  const next = await openImport(user);
  chooseCsv(next, 'Plate', 'FG34 HIJ');
  await expectPreview(next, 0, 0, 0, 1);
  expect(rowsOf(next, 'Bad rows')[0]).toContain('Depot: ');
  await user.click(next.getByRole('button', { name: 'Remove the default for Depot' }));
  await expectPreview(next, 1, 0, 0, 0);
});

test('departments are imported on their page', async () => {
  const { user, dialog } = await importing('/system/dept');
  chooseCsv(dialog, 'Name,Code,Parent department', 'Field,F,HQ', 'North,N,Field');
  await confirmImport(user, dialog);
  await user.keyboard('{Escape}');
  expect(await screen.findByRole('row', { name: /North/ })).toBeVisible();
});

test('items are imported into the dictionary whose page it is', async () => {
  const { user, dialog } = await importing('/system/dict-item?dictCode=shift', ({ newDictionary }) =>
    newDictionary('shift'),
  );
  chooseCsv(dialog, 'Label,Value', 'Nights,N');
  await confirmImport(user, dialog);
  await user.keyboard('{Escape}');
  expect(await screen.findByRole('row', { name: /Nights/ })).toBeVisible();
});

test('a record type’s defaults are given with its fields’ own inputs', async () => {
  const { user, dialog, admin } = await importing('/records/vehicles');
  chooseCsv(dialog, 'Plate', 'AB12 CDE');
  await expectPreview(dialog, 1, 0, 0, 0);
  for (const field of ['Load', 'Electric', 'Crew'])
    await pick(user, dialog.getByLabelText('Add a default'), field);
  const defaults = within(dialog.getByRole('region', { name: 'Defaults' }));
  await retype(user, defaults.getByRole('textbox', { name: /^Load/ }), '3.5');
  await user.click(await defaults.findByRole('checkbox', { name: 'Electric' }));
  await pick(user, defaults.getByRole('combobox', { name: 'Crew' }), /Admin/);
  await confirmImport(user, dialog);
  expect((await admin.must(vehicles.api.page)).list).toMatchObject([
    { plate: 'AB12 CDE', load: 3.5, electric: true, crew: [expect.any(String)] },
  ]);
});
