import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { flatten } from '#contract/tree';
import { backEnd, choose, drawer, pick, renderApp, retype, rowNames } from '../../../tests/support/console';

test('a department is added under the row it was started from', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/dept', admin);

  await choose(user, 'More for HQ', 'Add sub-department');
  const form = await drawer('Add department');
  await retype(user, form.getByRole('textbox', { name: 'Name' }), 'Depot');
  await retype(user, form.getByRole('textbox', { name: 'Code' }), '007');
  await user.keyboard('{Enter}');

  await screen.findByText('Saved');
  expect(await admin.must(departmentApi.tree)).toMatchObject([
    { children: [{ name: 'Depot', code: '007' }] },
  ]);
});

test('A cannot go under B once a colleague has put B under A', async () => {
  const { admin, newDepartment } = await backEnd();
  const [a, b] = [await newDepartment('A'), await newDepartment('B')];
  const { user } = renderApp('/system/dept', admin);
  await user.click(await screen.findByRole('button', { name: 'Edit A' }));
  const form = await drawer('Edit department');
  await pick(user, form.getByRole('combobox', { name: 'Parent department' }), 'B');

  await admin.must(departmentApi.update, { params: { id: b }, body: { parentId: a } });
  await user.click(form.getByRole('button', { name: 'Save' }));
  await form.findByText(/under itself/);
  const names = flatten(await admin.must(departmentApi.tree)).map(({ name }) => name);
  expect(names).toEqual(['HQ', 'A', 'B']);
});

test('deleting a department says what goes with it', async () => {
  const { admin, newDepartment } = await backEnd();
  await newDepartment('Site', await newDepartment('North'));
  const { user } = renderApp('/system/dept', admin);

  await choose(user, 'More for North', 'Delete');
  const question = await screen.findByRole('alertdialog', { name: 'Delete North?' });
  expect(question).toHaveTextContent('The record inside goes too.');
  await user.click(within(question).getByRole('button', { name: 'Delete' }));
  await waitFor(() => expect(rowNames()).toEqual(['HQ']));
});

test('select-all and the parent picker reach the departments of a long tree that are not drawn', async () => {
  const { admin, server } = await backEnd();
  const ids = await server.addDepartments(150);
  const { user } = renderApp('/system/dept', admin);

  await user.click(await screen.findByRole('checkbox', { name: 'Select all on this page' }));
  await screen.findByRole('button', { name: 'Delete 151 selected' });
  expect(rowNames().length).toBeLessThan(20);

  await user.click(screen.getByRole('button', { name: 'Edit Unit 1' }));
  const form = await drawer('Edit department');
  await user.click(form.getByRole('combobox', { name: 'Parent department' }));
  await form.findByRole('option', { name: 'HQ' });
  for (const [key, name] of [
    ['{End}', 'Unit 110'],
    ['{ArrowUp}', 'Unit 109'],
    ['{ArrowUp}', 'Unit 108'],
  ]) {
    await user.keyboard(key);
    await waitFor(() => expect(form.getByRole('option', { name })).toHaveAttribute('data-highlighted'));
  }
  await user.keyboard('{Enter}');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Saved');
  expect(await admin.must(departmentApi.form, { params: { id: ids[0] } })).toMatchObject({
    parentId: ids[107],
  });
});
