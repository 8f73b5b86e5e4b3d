import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { menuApi } from '#contract/menus';
import { roleApi } from '#contract/roles';
import { flatten } from '#contract/tree';
import { usePresence } from '@/sync/refresh/live';
import { backEnd, drawer, renderApp } from '../../../tests/support/console';
import { goOffline } from '../../../tests/support/console-offline';

const perms = ['query', 'edit', 'delete', 'reset-password'].map((action) => `sys:user:${action}`);

test('a user whose role outgrows the editor is offered for no change, from then on and offline', async () => {
  const { admin, signedIn, newUser, roles } = await backEnd();
  await newUser('lee');
  const { user } = renderApp('/system/user', await signedIn({ username: 'kim', perms }));
  const editLee = () => screen.findByRole('button', { name: 'Edit lee' });
  expect(await editLee()).toBeEnabled();
  await waitFor(() => expect(usePresence.getState().state).toBe('connected'));

  const log = flatten(await admin.must(menuApi.tree)).find(({ perm }) => perm === 'sys:log:query');
  await admin.must(roleApi.grant, { params: { id: roles.staff }, body: [log.id] });
  await waitFor(async () => expect(await editLee()).toBeDisabled());

  await goOffline();
  expect(screen.getByRole('button', { name: 'Edit kim' })).toBeEnabled();
  await user.click(screen.getByRole('button', { name: 'More for lee' }));
  const items = await screen.findAllByRole('menuitem');
  expect(items.map(({ textContent }) => textContent)).toEqual(
    ['Set password', 'Delete'].map((action) => `${action}They hold rights that you do not`),
  );
});

test('a role with a made-up permission that the editor lacks is offered for others only', async () => {
  const { admin, signedIn, newRole, newPage } = await backEnd();
  const id = await newRole('PAYROLL');
  await admin.must(roleApi.grant, { params: { id }, body: [await newPage('Pay', { perm: 'pay:view' })] });
  const kim = await signedIn({ username: 'kim', perms: [...perms, 'sys:user:add'] });
  const { user } = renderApp('/system/user', kim);

  await user.click(await screen.findByRole('button', { name: 'Edit kim' }));
  const own = await drawer('Edit user');
  await own.findByText(/not offered for your own account/);
  expect(own.queryByRole('checkbox', { name: 'PAYROLL' })).toBeNull();
  await user.keyboard('{Escape}');

  await user.click(await screen.findByRole('button', { name: 'Add user' }));
  expect((await drawer('Add user')).getByRole('checkbox', { name: 'PAYROLL' })).toBeEnabled();
});
