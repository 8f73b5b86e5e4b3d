import { screen, waitFor, within } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import { departmentFiles } from '#contract/department-files';
import { itemFiles } from '#contract/item-files';
import { logApi } from '#contract/logs';
import { filesOfType } from '#contract/sheets/list-files';
import { userFiles } from '#contract/user-files';
import { saveFile } from '@/api/save-file';
import { answer, backEnd, choose, drawer, renderApp, retype, rowNames } from '../../tests/support/console';
import { everythingStored, openSyncPanel } from '../../tests/support/console-device';
import { expectOutboxEmpty, goOffline, goOnline } from '../../tests/support/console-offline';
import { fleet } from '../../tests/support/console-records';
import { depots, vehicles } from '../../tests/support/vehicle-types';

vi.mock('@/api/save-file');

const { timeZone: tz } = new Intl.DateTimeFormat().resolvedOptions();

async function exportCsv(user) {
  vi.mocked(saveFile).mockClear();
  await choose(user, 'Export', /CSV/);
  await waitFor(() => expect(saveFile).toHaveBeenCalledOnce());
  const [file] = vi.mocked(saveFile).mock.lastCall;
  return { name: file.name, text: await file.text() };
}

async function fromServer(caller, files, query, params = {}) {
  const file = await caller.must(files.api.export, { params, query: { format: 'csv', tz, ...query } });
  return { name: file.name, text: await file.text() };
}

async function openOffline(path, tokens) {
  const { user } = renderApp(path, tokens);
  await everythingStored();
  await goOffline();
  await waitFor(() => expect(rowNames()).not.toEqual([]));
  return user;
}

test('offline, all pages of users are the server’s file, also for someone who may not list roles', async () => {
  const { server, admin, roles, signedIn, newUser, newRole, newDepartment } = await backEnd();
  await server.addUsers(1100, (number) => ({ status: number % 20 === 0 ? 0 : 1 }));
  const deptId = await newDepartment('North');
  await newUser('00123', {
    nickname: '=1+1',
    deptId,
    roleIds: [roles.administrator, await newRole('Pilot')],
  });
  const clerk = await signedIn({ username: 'clerk', perms: ['sys:user:query', 'sys:user:export'] });
  const user = await openOffline('/system/user?status=1&sort=username&order=desc', clerk);

  const file = await exportCsv(user);
  expect(file).toEqual(
    await fromServer(clerk, userFiles, { status: 1, field: 'username', direction: 'DESC' }),
  );
  expect(file.text).toContain(`"00123","'=1+1"`);
  await screen.findByText('Exported from this device, as of its last sync');

  await user.click(screen.getByRole('button', { name: 'Export' }));
  expect(await screen.findByRole('menuitem', { name: /xlsx/ })).toHaveTextContent('Needs a connection');

  await user.keyboard('{Escape}');
  const panel = within(await openSyncPanel(user));
  await panel.findByText('Log the export of Users');
  expect(panel.queryByRole('button', { name: /^Undo/ })).toBeNull();
  goOnline(server);
  await expectOutboxEmpty();
  const [entry] = (await admin.must(logApi.page, { query: { keywords: 'on a device' } })).list;
  expect(await admin.must(logApi.entry, { params: entry })).toMatchObject({
    username: 'clerk',
    content: 'Export users on a device (1,047 rows)',
    changes: [{}, {}, { label: 'Filter: Status', after: 'Active' }],
  });
});

test('departments and items give the same file offline as online', async () => {
  const { admin, newDepartment } = await backEnd();
  await newDepartment('Alps', await newDepartment('West'));
  const user = await openOffline('/system/dept?sort=name', admin);
  const departments = await fromServer(admin, departmentFiles, { field: 'name' });
  expect(await exportCsv(user)).toEqual(departments);

  location.hash = '/system/dict-item?dictCode=notice_level';
  await screen.findByText('High');
  expect(await exportCsv(user)).toEqual(await fromServer(admin, itemFiles, {}, { code: 'notice_level' }));
});

test('a record type is exported with its unsent changes, as the server does once it has them', async () => {
  const { server, admin, newUser, newDepartment } = await fleet();
  const [kim, owner] = [await newUser('kim', { nickname: 'Kim' }), await newDepartment('North')];
  const depot = (await admin.must(depots.api.create, { body: { name: 'Quay' } })).id;
  const body = {
    plate: 'A',
    crew: [kim],
    owner,
    depot,
    load: 3.5,
    levels: ['H'],
    seenAt: '2026-03-01T20:30:00Z',
  };
  await admin.must(vehicles.api.create, { body });
  await admin.must(vehicles.api.create, { body: { plate: 'B' } });
  const user = await openOffline('/records/vehicles?sort=plate', admin);

  await choose(user, 'More for B', 'Delete');
  await answer(user, 'Delete');
  await user.click(screen.getByRole('button', { name: 'Edit A' }));
  const form = await drawer(/^Edit/);
  await retype(user, form.getByLabelText(/^Plate/), '+A');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('+A');

  const file = await exportCsv(user);
  await screen.findByText('Exported from this device, with its changes that have not been sent');
  expect(file.text).toContain(`"'+A"`);
  goOnline(server);
  await expectOutboxEmpty();
  expect(file).toEqual(await fromServer(admin, filesOfType(vehicles), { field: 'plate' }));
  expect(await exportCsv(user)).toEqual(file);
});
