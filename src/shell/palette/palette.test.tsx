import { screen, waitFor, within } from '@testing-library/react';
import { expect, onTestFinished, test, vi } from 'vitest';
import { limits } from '#contract/limits';
import { noticeApi } from '#contract/notices';
import { address, backEnd, drawer, heading, renderApp, retype } from '../../../tests/support/console';
import { emptyListMemory, expectListsStored } from '../../../tests/support/console-offline';

async function find(user, text) {
  await user.keyboard('{Control>}k{/Control}');
  const palette = await drawer('Search');
  await retype(user, palette.getByRole('combobox'), text);
  return palette;
}

test('a page is found by its name in the other language, and opens on Enter', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/dashboard', admin);
  await heading(/Admin/);
  const palette = await find(user, '部门');
  expect(palette.getAllByRole('option').map(({ textContent }) => textContent.trim())).toEqual(
    expect.arrayContaining(['Departments System', 'Add department']),
  );
  await user.keyboard('{Enter}');
  await heading('Departments');
});

test('a page and a person are found by pinyin', async () => {
  const { admin, newUser } = await backEnd();
  await newUser('bai', { nickname: '白梅' });
  const { user } = renderApp('/dashboard', admin);
  await heading(/Admin/);
  const palette = await find(user, 'bm');
  expect(await palette.findByRole('option', { name: /白梅/ })).toBeVisible();
  expect(palette.getAllByRole('option')[0]).toHaveTextContent('Departments');
});

test('an action opens the form on its page, once', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/dashboard', admin);
  await heading(/Admin/);
  await find(user, 'add role');
  await user.keyboard('{Enter}');
  await drawer('Add role');
  await waitFor(() => expect(address()).toBe('/system/role'));
});

test('a record leads to its list, narrowed to it', async () => {
  const { admin, newUser } = await backEnd();
  await newUser('jnunez', { nickname: 'José Núñez' });
  const { user } = renderApp('/dashboard', admin);
  await heading(/Admin/);
  const palette = await find(user, 'jose n');
  await user.click(await within(await palette.findByRole('group', { name: 'Users' })).findByRole('option'));
  await waitFor(() => expect(address()).toBe('/system/user?keywords=jnunez'));
});

test('a user with no rights finds a notice that they received, and opens it', async () => {
  const { admin, signedIn, newNotice } = await backEnd();
  const kim = await signedIn({ username: 'kim' });
  await admin.must(noticeApi.publish, { params: { id: await newNotice('Power cut on Friday') } });
  const { user } = renderApp('/dashboard', kim);
  await heading(/kim/);
  const palette = await find(user, 'power CUT');
  await user.click(await palette.findByRole('option', { name: 'Power cut on Friday' }));
  await drawer('Power cut on Friday');
  expect(address()).toMatch(/^\/my-notice\?open=/);
});

test('it offers only what the user may use', async () => {
  const { signedIn } = await backEnd();
  const { user } = renderApp('/system/dept', await signedIn({ username: 'kim', perms: ['sys:dept:query'] }));
  await heading('Departments');
  await find(user, 'd');
  const offered = screen.getAllByRole('option').map(({ textContent }) => textContent.trim());
  expect(offered).toContain('Departments System');
  expect(offered.filter((text) => /Add|Admin|Dictionaries/.test(text))).toEqual([]);
});

test('a page or an action finds its open tab as that was left', async () => {
  const { server, admin } = await backEnd();
  await server.addUsers(15);
  const left = '/system/user?keywords=user&sort=nickname&page=2';
  const { user } = renderApp(left, admin);
  await screen.findByRole('table');
  await user.click(screen.getAllByRole('link', { name: 'Home' })[0]);
  await heading(/Admin/);

  await find(user, 'users');
  await user.keyboard('{Enter}');
  await heading('Users');
  expect(address()).toBe(left);
  await find(user, 'add user');
  await user.keyboard('{Enter}');
  await drawer('Add user');
  await waitFor(() => expect(address()).toBe(left));
});

test('Add takes the place of an open form, and asks first if that holds unsaved text', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/dept', admin);
  await user.click(await screen.findByRole('button', { name: 'Edit HQ' }));
  const name = await screen.findByRole('textbox', { name: 'Name' });
  await retype(user, name, 'Half typed');
  async function addAndAnswer(answer) {
    await find(user, 'add department');
    await user.keyboard('{Enter}');
    await user.click(await screen.findByRole('button', { name: answer }));
  }

  await addAndAnswer('Keep editing');
  expect(name).toBeInTheDocument();
  expect(name).toHaveValue('Half typed');
  await addAndAnswer('Discard');
  expect((await drawer('Add department')).getByRole('textbox', { name: 'Name' })).toHaveValue('');
});

test('it does not say that nothing matches while a large list is being searched', async () => {
  const { server, admin } = await backEnd();
  await server.addUsers(600);
  const { user } = renderApp('/profile', admin);
  await expectListsStored();
  const letRead = emptyListMemory();
  const palette = await find(user, 'nobody');
  expect(palette.getByRole('status')).toHaveTextContent('Loading');
  letRead();
  await palette.findByText('Nothing matches');
});

test('it names a list that it cannot search, since the device lacks it', async () => {
  const limit = vi.spyOn(limits, 'rowsOnDevice', 'get').mockReturnValue(20);
  onTestFinished(() => limit.mockRestore());
  const { server, signedIn } = await backEnd();
  await server.addUsers(21);
  const { user } = renderApp('/profile', await signedIn({ username: 'kim', perms: ['sys:user:query'] }));
  await screen.findByLabelText(/^Sync: /);
  const palette = await find(user, 'user00007');
  expect(
    await palette.findByText('Nothing on this device matches. Also search on the page of: Users'),
  ).toBeVisible();
});
