import { act, screen, waitFor, within } from '@testing-library/react';
import { useState } from 'react';
import { beforeEach, expect, test } from 'vitest';
import { roleApi } from '#contract/roles';
import { roles, rolesView } from '@/features/roles/queries';
import { register, registry } from '@/manage/registry';
import { answer, backEnd, drawer, heading, renderApp, retype } from '../../tests/support/console';
import { expectPill, openSyncPanel } from '../../tests/support/console-device';
import { expectOutboxEmpty, fillForm, goOffline, goOnline } from '../../tests/support/console-offline';
import { ownFeature } from './own-module';
import './views';

// Roles stand for a collection that comes and goes, so that the real server can answer for it.
const rolesAs = (changes = {}) =>
  ownFeature(
    { ...roles, ...changes },
    {
      page: async () => (await import('@/features/roles/roles-page')).RolesPage,
      form: async () => (await import('@/features/roles/role-form')).RoleForm,
    },
  );

let unregister;
const removeRoles = () => act(() => void unregister());
const addRoles = (changes) => act(() => void (unregister = register(rolesAs(changes))));
beforeEach(() => addRoles());

async function withDivers() {
  const stage = await backEnd();
  const body = { name: 'Divers', code: 'DIVERS', dataScope: 1, sort: 9, status: 1 };
  const params = await stage.admin.must(roleApi.create, { body });
  const stored = async () => (await stage.admin.must(roleApi.form, { params })).name;
  return { ...stage, params, stored };
}

async function renamedOffline() {
  const stage = await withDivers();
  const { user } = renderApp('/system/role', stage.admin);
  await goOffline();
  await fillForm(user, 'Edit Divers', 'Edit role', { Name: 'Deep divers' });
  return { ...stage, user, panel: within(await openSyncPanel(user)) };
}

test('a collection added while the console runs gets its page, snapshot and search, and loses them when removed', async () => {
  removeRoles();
  const { admin } = await withDivers();
  const { user } = renderApp('/system/role', admin);
  await heading('There is no such page');
  const panel = within(await openSyncPanel(user));
  await panel.findByText('Departments');
  expect(panel.queryByText('Roles')).toBeNull();

  addRoles();
  await waitFor(() => expect(panel.getByText('Roles').closest('li')).toHaveTextContent('4 of 4'));
  await user.keyboard('{Escape}');
  await screen.findByRole('button', { name: 'Edit Divers' });
  await user.keyboard('{Control>}k{/Control}');
  const palette = await drawer('Search');
  await retype(user, palette.getByRole('combobox'), 'divers');
  await palette.findByRole('option', { name: /Divers/ });

  removeRoles();
  await waitFor(() => expect(palette.queryByRole('option', { name: /Divers/ })).toBeNull());
  await user.keyboard('{Escape}');
  await heading('There is no such page');
});

test('the menu form offers the views that there are just now', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/menu?add=1', admin);
  const form = await drawer('Add menu');
  await user.click(form.getByRole('combobox', { name: 'View' }));
  await screen.findByRole('option', { name: /^Roles/ });

  removeRoles();
  await waitFor(() => expect(screen.queryByRole('option', { name: /^Roles/ })).toBeNull());
  addRoles({ view: { ...rolesView, label: () => 'Crews' } });
  expect(await screen.findByRole('option', { name: /Crews/ })).toBeVisible();
});

test('a queued change outlasts its collection: it still shows, and is sent', async () => {
  const { server, panel, stored } = await renamedOffline();
  await panel.findByRole('heading', { name: 'Edit role Deep divers' });

  removeRoles();
  await panel.findByRole('heading', { name: 'Edit Deep divers' });
  goOnline(server);
  await expectOutboxEmpty();
  expect(await stored()).toBe('Deep divers');
});

test('a conflict without its collection says so, and can be settled once that is back', async () => {
  const { server, admin, params, panel, user, stored } = await renamedOffline();
  await admin.must(roleApi.update, { params, body: { name: 'Swimmers' } });
  removeRoles();
  goOnline(server);
  await expectPill('1 needs you');
  await panel.findByText(/its list is no longer in the console/);

  addRoles();
  await user.click(await panel.findByRole('radio', { name: /Deep divers/ }));
  await user.click(panel.getByRole('button', { name: 'Apply' }));
  await expectOutboxEmpty();
  expect(await stored()).toBe('Deep divers');
});

test('a card follows a collection that is replaced by one with other hooks', async () => {
  const { panel } = await renamedOffline();
  await panel.findByText(/Divers → Deep divers/);

  addRoles({
    useNames() {
      const [[open], [close]] = [useState('<'), useState('>')];
      return { name: (name) => open + name + close };
    },
  });
  expect(await panel.findByText(/<Divers> → <Deep divers>/)).toBeVisible();
});

test('a form with unsaved text stays open when its page is removed', async () => {
  const { admin } = await withDivers();
  const { user } = renderApp('/system/role', admin);
  await user.click(await screen.findByRole('button', { name: 'Edit Divers' }));
  const form = await drawer('Edit role');
  await retype(user, form.getByRole('textbox', { name: /Name/ }), 'Deep divers');

  removeRoles();
  expect(registry.getState().views).not.toContain(rolesView);
  expect(form.getByRole('textbox', { name: /Name/ })).toHaveValue('Deep divers');
  await user.click(form.getByRole('button', { name: 'Cancel' }));
  await answer(user, 'Discard');
  await heading('There is no such page');
});
