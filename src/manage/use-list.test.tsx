import { act, screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { snapshots } from '@/offline/device';
import { shownPagesIn } from '@/offline/lists/shown-pages';
import { address, backEnd, heading, renderApp, rowNames } from '../../tests/support/console';
import {
  emptyListMemory,
  expectListsStored,
  expectOutboxEmpty,
  fillForm,
} from '../../tests/support/console-offline';

const visit = (href) => act(() => void (location.hash = href));
const expectFirstRows = (...names) =>
  waitFor(() =>
    expect(rowNames().slice(0, names.length)).toEqual(names.map((name) => expect.stringContaining(name))),
  );

/** The Users page on a list of two chunks, once the device has stored that page. */
async function largeList() {
  const { server, admin } = await backEnd();
  const [third, second] = (await server.addUsers(600)).slice(-3);
  const { user } = renderApp('/system/user', admin);
  await expectListsStored();
  await waitFor(async () => expect(await snapshots.read('users', shownPagesIn)).toHaveLength(1));
  return { admin, user, second, third };
}

test('while a large list is read again, its page follows an edit that was saved, and a colleague', async () => {
  const { admin, user, second, third } = await largeList();
  visit('/dashboard');
  await heading(/Admin/);
  await admin.must(userApi.update, { params: { id: third }, body: { nickname: 'Renamed' } });
  emptyListMemory();
  visit('/system/user');
  await expectFirstRows('User 00600', 'User 00599', 'Renamed');

  await fillForm(user, 'Edit User 00600', 'Edit user', { Name: 'Edited' });
  await expectOutboxEmpty();
  await admin.must(userApi.remove, { params: { ids: second } });
  await expectFirstRows('Edited', 'Renamed');
});

test('while a large list is read again, the rows of the last query do not pass for those of another', async () => {
  await largeList();
  const letRead = emptyListMemory();
  visit('/system/user?keywords=user00007');
  await waitFor(() => expect(screen.queryByRole('table')).toBeNull());
  letRead();
  await expectFirstRows('User 00007');
});

test('a link to a later page keeps it, though the last query had fewer', async () => {
  await largeList();
  visit('/system/user?keywords=user00007');
  await screen.findByText('1–1 of 1');
  visit('/system/user?page=5');
  await screen.findByText('41–50 of 601');
  visit('/system/user?keywords=user00007&page=5');
  await waitFor(() => expect(address()).toBe('/system/user?keywords=user00007'));
});

test('so does one in a list that the server answers', async () => {
  const { admin, newUser } = await backEnd();
  for (let number = 0; number < 11; number++) await newUser(`kim${number}`);
  renderApp('/system/log?keywords=kim7', admin);
  await screen.findByText('1–1 of 1');
  visit('/system/log?keywords=kim&page=2');
  expect(await screen.findByText('11–11 of 11')).toBeVisible();
});

test('a page that is filtered by a department is kept until those below it are known', async () => {
  const { server, admin } = await backEnd();
  const units = await server.addDepartments(11);
  await server.addUsers(15, () => ({ deptId: units[10] }));
  renderApp('/dashboard', admin);
  await expectListsStored();
  const letRead = emptyListMemory('departments');
  visit(`/system/user?deptId=${units[0]}&page=2`);
  await screen.findByRole('button', { name: 'Clear filters' });
  letRead();
  expect(await screen.findByText('11–15 of 15')).toBeVisible();
});

test('a record that leaves the device leaves the selection', async () => {
  const { admin, newUser } = await backEnd();
  const [ana] = [await newUser('ana'), await newUser('bo')];
  const { user } = renderApp('/system/user', admin);
  await expectListsStored();
  for (const name of [/^Select ana/i, /^Select bo/i])
    await user.click(await screen.findByRole('checkbox', { name }));
  await screen.findByRole('button', { name: 'Delete 2 selected' });
  await admin.must(userApi.remove, { params: { ids: ana } });
  expect(await screen.findByRole('button', { name: 'Delete 1 selected' })).toBeVisible();
});
