import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { dataScopes, roleApi } from '#contract/roles';
import { backEnd, choose, drawer, renderApp, retype } from '../../../tests/support/console';
import { expectOutboxEmpty, goOffline, goOnline } from '../../../tests/support/console-offline';

const menusOf = (admin, id) => admin.must(roleApi.menuIds, { params: { id } });
const rolesLike = async (admin, keywords) => (await admin.must(roleApi.page, { query: { keywords } })).list;

test('a copy that is made offline and refused keeps its permissions and scope when it is corrected', async () => {
  const { server, admin, roles, newRole } = await backEnd();
  await newRole('ADMIN_COPY');
  const { user } = renderApp('/system/role', admin);
  await goOffline();

  await choose(user, 'More for Administrator', 'Copy');
  const form = await drawer('Copy role');
  expect(form.getByRole('textbox', { name: 'Code' })).toHaveValue('ADMIN_COPY2');
  await user.dblClick(form.getByRole('button', { name: 'Save' }));
  await screen.findByRole('button', { name: 'Edit Administrator (copy) 2' });
  await newRole('ADMIN_COPY2');
  goOnline(server);
  await screen.findByRole('row', { name: /Administrator \(copy\) 2.*Not accepted/ });

  await user.click(screen.getByRole('button', { name: 'Edit Administrator (copy) 2' }));
  const fix = await drawer('Copy role');
  await retype(user, fix.getByRole('textbox', { name: 'Code' }), 'DEPUTY');
  await user.click(fix.getByRole('button', { name: 'Save' }));
  await expectOutboxEmpty();
  const copies = await rolesLike(admin, '(copy)');
  expect(copies).toMatchObject([{ code: 'DEPUTY', dataScope: dataScopes.everything }]);
  expect(await menusOf(admin, copies[0].id)).toEqual(await menusOf(admin, roles.administrator));
});

test('a copy whose original has gone says so, and can be saved without permissions', async () => {
  const { admin, newRole } = await backEnd();
  const ids = await newRole('LEAD');
  const { user } = renderApp('/system/role', admin);
  await choose(user, 'More for LEAD', 'Copy');
  const form = await drawer('Copy role');
  await admin.must(roleApi.remove, { params: { ids }, body: {} });

  await user.click(form.getByRole('button', { name: 'Save' }));
  await form.findByText('The role to copy no longer exists');
  await user.click(form.getByRole('radio', { name: 'None yet' }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Saved');
  expect(await rolesLike(admin, 'lead')).toMatchObject([{ name: 'LEAD (copy)' }]);
});
