import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { device } from '@/offline/device';
import { backEnd, drawer, pick, renderApp } from '../../../tests/support/console';
import { expectOutboxEmpty, goOffline, goOnline } from '../../../tests/support/console-offline';

async function withSelected(user, names, button) {
  for (const name of names) await user.click(await screen.findByRole('checkbox', { name: `Select ${name}` }));
  await user.click(screen.getByRole('button', { name: button }));
}

const formOf = (admin, id) => admin.must(userApi.form, { params: { id } });

test('users who are moved offline arrive later, but not over a colleague’s move', async () => {
  const { server, admin, newUser, newDepartment } = await backEnd();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const [kim, lee] = [await newUser('kim'), await newUser('lee')];
  await newUser('max', { deptId: north });
  const { user } = renderApp('/system/user', admin);
  await goOffline();

  await withSelected(user, ['kim', 'lee', 'max', 'Admin'], 'Move');
  const form = await drawer('Move 3 users');
  form.getByText('Admin: This is your own account');
  await user.click(form.getByRole('button', { name: 'Move' }));
  const picker = form.getByRole('combobox', { name: 'New department' });
  await waitFor(() => expect(picker).toBeInvalid());
  await pick(user, picker, 'North');
  await form.findByText('1 of them is there already.');
  await user.dblClick(form.getByRole('button', { name: 'Move' }));
  await waitFor(() => expect(screen.getAllByRole('cell', { name: 'North' })).toHaveLength(3));
  expect(device.getState().entries).toHaveLength(2);

  await admin.must(userApi.update, { params: { id: kim }, body: { mobile: '13800000001' } });
  await admin.must(userApi.update, { params: { id: lee }, body: { deptId: south } });
  goOnline(server);
  await waitFor(() =>
    expect(device.getState().entries).toMatchObject([{ recordId: lee, parked: { conflicts: ['deptId'] } }]),
  );
  expect(await formOf(admin, kim)).toMatchObject({ deptId: north, mobile: '13800000001' });
  expect(await formOf(admin, lee)).toMatchObject({ deptId: south });
});

test.for([
  ['Keep them', true],
  ['Take them away', false],
])('a role is given to those whom the operator may change; of other roles: %s', async ([choice, keeps]) => {
  const { admin, roles, newUser, newRole, signedIn } = await backEnd();
  const lead = await newRole('LEAD');
  const kim = await newUser('kim');
  const boss = await newUser('boss', { roleIds: [roles.administrator] });
  const clerk = await signedIn({ username: 'clerk', perms: ['sys:user:query', 'sys:user:edit'] });
  const { user } = renderApp('/system/user', clerk);

  await withSelected(user, ['kim', 'boss'], 'Give a role');
  const form = await drawer('Give 1 user a role');
  form.getByText('boss: They hold rights that you do not');
  await user.click(await form.findByRole('radio', { name: 'LEAD' }));
  expect(form.queryByRole('radio', { name: 'Administrator' })).toBeNull();
  await user.click(form.getByRole('radio', { name: choice }));
  await user.click(form.getByRole('button', { name: 'Give the role' }));
  await screen.findByText('Saved');
  await expectOutboxEmpty();

  expect((await formOf(admin, kim)).roleIds).toEqual(keeps ? [roles.staff, lead] : [lead]);
  expect((await formOf(admin, boss)).roleIds).toEqual([roles.administrator]);
});
