import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { address, answer, backEnd, choose, drawer, renderApp, retype } from '../../tests/support/console';
import { expectListsStored } from '../../tests/support/console-offline';

const hasColumn = (name) => screen.queryByRole('columnheader', { name }) !== null;

test('the chosen columns are remembered when the page starts afresh', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user', admin);
  await screen.findByRole('table');
  expect([hasColumn('Email'), hasColumn('Mobile')]).toEqual([false, true]);

  await choose(user, 'Columns', 'Email');
  await user.click(screen.getByRole('menuitemcheckbox', { name: 'Mobile' }));
  await user.keyboard('{Escape}');
  const table = screen.getByRole('table');
  await choose(user, 'Tab actions', 'Refresh');
  await waitFor(() => expect(screen.getByRole('table')).not.toBe(table));
  expect([hasColumn('Email'), hasColumn('Mobile')]).toEqual([true, false]);
});

test('two columns switched before the page has drawn the first are both switched', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user', admin);
  await screen.findByRole('table');
  await user.click(screen.getByRole('button', { name: 'Columns' }));

  for (const item of await screen.findAllByRole('menuitemcheckbox', { name: /Email|Mobile/ })) item.click();
  await waitFor(() => expect([hasColumn('Email'), hasColumn('Mobile')]).toEqual([true, false]));
});

test('a saved filter brings back its filters and sort, in place of the present ones', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user?status=0&sort=mobile', admin);

  await user.click(await screen.findByRole('button', { name: 'Saved filters' }));
  const saving = await drawer('Saved filters');
  await retype(user, saving.getByRole('textbox', { name: 'Name for these filters' }), 'Leavers & co');
  await user.keyboard('{Enter}{Escape}');
  await user.click(await screen.findByRole('button', { name: 'Clear filters' }));
  await retype(user, screen.getByRole('searchbox', { name: /username/ }), 'kim');
  await waitFor(() => expect(address()).toBe('/system/user?sort=mobile&keywords=kim'));

  await user.click(screen.getByRole('button', { name: 'Saved filters' }));
  await user.click(await screen.findByRole('button', { name: 'Leavers & co' }));
  await waitFor(() => expect(address()).toBe('/system/user?sort=mobile&status=0'));
});

test('disabling several rows applies to those it can, and names the rest', async () => {
  const { admin, signedIn, newUser, roles } = await backEnd();
  await newUser('kim');
  await newUser('boss', { roleIds: [roles.administrator] });
  const lee = await signedIn({ username: 'lee', perms: ['sys:user:query', 'sys:user:edit'] });
  const { user } = renderApp('/system/user', lee);
  await screen.findByText('1–3 of 3');

  await user.click(screen.getByRole('checkbox', { name: 'Select all on this page' }));
  await user.click(screen.getByRole('button', { name: 'Disable' }));
  expect(await screen.findByRole('alertdialog', { name: 'Disable this record?' })).toHaveTextContent(
    /lee: This is your own account.*boss: They hold rights that you do not/,
  );
  await answer(user, 'Disable');
  await screen.findByText('Saved');
  expect((await admin.must(userApi.page, { query: { status: 0 } })).list).toMatchObject([
    { username: 'kim' },
  ]);
});

test('a bulk action takes a ticked row as it is now, though it is out of view', async () => {
  const { admin, newUser } = await backEnd();
  const params = { id: await newUser('kim', { status: 0 }) };
  const { user } = renderApp('/system/user?status=0', admin);
  await user.click(await screen.findByRole('checkbox', { name: 'Select kim' }));
  await expectListsStored();
  await admin.must(userApi.setStatus, { params, query: { status: 1 } });
  await screen.findByText('Nothing matches');

  await user.click(screen.getByRole('button', { name: 'Disable' }));
  await answer(user, 'Disable');
  await screen.findByText('Saved');
  expect(await admin.must(userApi.form, { params })).toMatchObject({ status: 0 });
});

test('a date filter says which of its ends is empty, until the user turns to it', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user?to=2099-01-02', admin);
  await user.click(await screen.findByRole('button', { name: /^Created:/ }));

  const from = (await drawer('Created')).getByLabelText('From');
  expect(from.parentElement).toContainElement(screen.getByText('Any day'));
  await user.click(from);
  expect(screen.queryByText('Any day')).toBeNull();
});
