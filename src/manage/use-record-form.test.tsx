import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { backEnd, drawer, renderApp, retype } from '../../tests/support/console';

test('in a conflict the field follows the choice, and what is typed afterwards is saved', async () => {
  const { admin, newUser, newDepartment } = await backEnd();
  const params = { id: await newUser('kim', { deptId: await newDepartment('North') }) };
  const { user } = renderApp('/system/user', admin);
  await user.click(await screen.findByRole('button', { name: 'Edit kim' }));
  const form = await drawer('Edit user');
  const [name, mobile] = ['Name', 'Mobile'].map((label) => form.getByRole('textbox', { name: label }));
  const choose = async (side) => user.click(await form.findByRole('radio', { name: side }));
  await retype(user, name, 'Kim Lee');
  await retype(user, mobile, '5550001');
  await admin.must(userApi.update, { params, body: { nickname: 'Kim Park', mobile: '5550002' } });
  await user.click(form.getByRole('button', { name: 'Save' }));

  await choose('Theirs Kim Park');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await form.findByText('Choose yours or theirs for each field first.');
  await choose('Yours 5550001');
  expect([name.value, mobile.value]).toEqual(['Kim Park', '5550001']);
  await user.type(name, 'er');
  await choose('Yours Kim Lee');
  expect(name).toHaveValue('Kim Lee');
  await choose('Theirs Kim Parker');
  await user.type(name, ' Jr');

  await user.click(form.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
  expect(await admin.must(userApi.form, { params })).toMatchObject({
    nickname: 'Kim Parker Jr',
    mobile: '5550001',
  });
});
