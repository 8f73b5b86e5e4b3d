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
