import { act, screen, waitFor, within } from '@testing-library/react';
import { http } from 'msw';
import { expect, test } from 'vitest';
import { itemApi } from '#contract/dictionary-items';
import { userApi } from '#contract/users';
import { usePresence } from '@/sync/refresh/live';
import { api, gate, network, recordRequests } from '../../../tests/msw/network';
import {
  address,
  backEnd,
  choose,
  drawer,
  pick,
  renderApp,
  retype,
  rowNames,
} from '../../../tests/support/console';

const searchBox = () => screen.findByRole('searchbox', { name: 'Name, username or mobile' });

test.for(['9007199254740993', '12e3', '007', 'true'])(
  'the keyword %s is the same text in the address, the field and the request',
  async (text) => {
    const { admin } = await backEnd();
    // Without a snapshot, the list asks the server.
    network.use(http.get(api('/sync/users'), () => gate().opened));
    const requests = recordRequests();
    renderApp(`/system/user?keywords=${text}&title=${text}`, admin);

    expect(await searchBox()).toHaveValue(text);
    expect(screen.getByRole('heading', { level: 1 }).textContent).toBe(text);
    await screen.findByText('Nothing matches');
    const asked = requests.made.find(({ line }) => line.startsWith('GET /user/page'));
    expect(asked.url.searchParams.get('keywords')).toBe(text);
    expect(address()).toBe(`/system/user?keywords=${text}&title=${text}`);
  },
);

test('filters, sort and page live in the address', async () => {
  const { server, admin } = await backEnd();
  await server.addUsers(25, (number) => ({ status: number === 7 ? 0 : 1 }));
  const { user } = renderApp('/system/user', admin);

  await user.type(await searchBox(), 'USER0');
  await user.click(await screen.findByRole('button', { name: 'User' }));
  await user.click(screen.getByRole('button', { name: 'Next page' }));
  await screen.findByText('11–20 of 25');
  await waitFor(() => expect(rowNames()[0]).toContain('User 00011'));
  expect(address()).toBe('/system/user?keywords=USER0&sort=nickname&page=2');

  await user.click(screen.getAllByRole('button', { name: 'Status' })[0]);
  await user.click(await screen.findByRole('menuitemradio', { name: 'Disabled' }));
  await screen.findByText('1–1 of 1');
  expect(address()).toBe('/system/user?keywords=USER0&sort=nickname&status=0');
});

test("the server's objection shows beside its field, and the corrected form saves", async () => {
  const { admin, newUser, newDepartment } = await backEnd();
  await newUser('kim');
  const deptId = await newDepartment('Depot');
  const { user } = renderApp('/system/user', admin);

  await user.click(await screen.findByRole('button', { name: 'Add user' }));
  const form = await drawer('Add user');
  const username = form.getByRole('textbox', { name: 'Username' });
  await retype(user, username, 'KIM');
  await retype(user, form.getByRole('textbox', { name: 'Name' }), '<b>Kim</b>');
  await pick(user, form.getByRole('combobox', { name: 'Department' }), 'Depot');
  await user.click(await form.findByRole('checkbox', { name: 'Staff' }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(username).toHaveAccessibleDescription('This username is taken'));

  await retype(user, username, 'kim2');
  await user.keyboard('{Enter}');
  await screen.findByText('Saved');
  expect(await screen.findByText('<b>Kim</b>')).toBeVisible();
  const { list } = await admin.must(userApi.page, { query: { keywords: 'kim2' } });
  expect(list).toMatchObject([{ nickname: '<b>Kim</b>', deptId }]);
});

test("typed text outlasts focus, reconnect, a dictionary push and a colleague's edit, and both edits hold", async () => {
  const { admin, newUser, newItem } = await backEnd();
  const id = await newUser('kim');
  const { user } = renderApp('/system/user', admin);
  await user.click(await screen.findByRole('button', { name: 'Edit kim' }));
  const form = await drawer('Edit user');
  const name = form.getByRole('textbox', { name: 'Name' });
  await retype(user, name, 'Kim Lee');
  await pick(user, form.getByRole('combobox', { name: 'Department' }), 'HQ');
  await waitFor(() => expect(usePresence.getState().state).toBe('connected'));

  act(() => {
    dispatchEvent(new Event('focus'));
    dispatchEvent(new Event('online'));
    document.dispatchEvent(new Event('visibilitychange'));
  });
  await newItem('gender', '9', { label: 'Other' });
  await form.findByRole('radio', { name: 'Other' });
  const theirs = await admin.must(userApi.form, { params: { id } });
  await admin.must(userApi.update, { params: { id }, body: { ...theirs, mobile: '13800000001' } });
  await screen.findByText('13800000001');

  expect(name).toHaveValue('Kim Lee');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Saved');
  expect(await admin.must(userApi.form, { params: { id } })).toMatchObject({
    nickname: 'Kim Lee',
    mobile: '13800000001',
  });
});

test('a renamed dictionary item relabels an open list, and the selection stays', async () => {
  const { admin, newUser } = await backEnd();
  await newUser('kim', { gender: 1 });
  const { user } = renderApp('/system/user?keywords=kim', admin);
  await user.click(await screen.findByRole('checkbox', { name: 'Select kim' }));
  await screen.findByText('Male');

  const male = (await admin.must(itemApi.terms, { params: { code: 'gender' } })).find(
    ({ value }) => value === '1',
  );
  await admin.must(itemApi.update, {
    params: { code: 'gender', id: male.id },
    body: { ...male, labelEn: 'Man' },
  });
  await screen.findByText('Man');
  expect(screen.getByRole('checkbox', { name: 'Select kim' })).toBeChecked();
});

test('closing a form over typed text asks first', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user', admin);
  await user.click(await screen.findByRole('button', { name: 'Add user' }));
  const form = await drawer('Add user');
  await retype(user, form.getByRole('textbox', { name: 'Name' }), 'Half typed');

  await user.click(form.getByRole('button', { name: 'Cancel' }));
  await user.click(await screen.findByRole('button', { name: 'Keep editing' }));
  expect(await form.findByRole('textbox', { name: 'Name' })).toHaveValue('Half typed');
});

test('the suggested password signs the user in, and never travels in an address', async () => {
  const { server, admin, newUser } = await backEnd();
  await newUser('kim');
  const requests = recordRequests();
  const { user } = renderApp('/system/user', admin);

  await choose(user, 'More for kim', 'Set password');
  const form = await drawer('Set a password for kim');
  const password = form.getByRole('textbox', { name: 'New password' }).value;
  await user.click(form.getByRole('button', { name: 'Set password' }));
  await screen.findByText('The password is set');
  expect(await server.signIn('kim', password)).toHaveProperty('accessToken');
  expect(requests.lines().join()).not.toContain(password);
});

test('a bulk delete says which rows stayed, and why', async () => {
  const { admin, newUser } = await backEnd();
  await newUser('kim');
  const id = await newUser('lee');
  const { user } = renderApp('/system/user', admin);
  await screen.findByText('1–3 of 3');

  await user.click(screen.getByRole('checkbox', { name: 'Select all on this page' }));
  await user.click(screen.getByRole('button', { name: 'Delete 3 selected' }));
  const question = await screen.findByRole('alertdialog');
  expect(question).toHaveTextContent('Admin: This is your own account');
  await admin.must(userApi.update, { params: { id }, body: { nickname: 'Lee' } });
  await user.click(within(question).getByRole('button', { name: 'Delete' }));
  const report = await screen.findByRole('alertdialog', { name: '1 of 2 was not deleted' });
  expect(report).toHaveTextContent('lee was not deleted: someone has changed it');
  expect((await admin.must(userApi.page)).list.map(({ username }) => username)).toEqual(['lee', 'admin']);
});

test('a page granted without its buttons lists, and offers no way to write', async () => {
  const { signedIn, newUser } = await backEnd();
  await newUser('kim');
  const viewer = await signedIn({ username: 'viewer', perms: ['sys:user:query'] });
  renderApp('/system/user', viewer);

  await screen.findByText('1–2 of 2');
  const main = within(screen.getByRole('main'));
  expect(main.queryAllByRole('button', { name: /^(Add|Edit|More for|Delete|Import|Export)/ })).toEqual([]);
  expect(main.queryAllByRole('checkbox')).toEqual([]);
});
