import { screen, waitFor } from '@testing-library/react';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { backEnd, drawer, renderApp, retype } from '../../../tests/support/console';

test('a built-in setting refuses a value out of range, and takes one within it at once', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/config', admin);
  await user.click(await screen.findByRole('button', { name: 'Edit Shortest password' }));
  const value = (await drawer('Edit setting')).getByRole('textbox', { name: 'Shortest password' });

  await retype(user, value, '6');
  await user.keyboard('{Enter}');
  await waitFor(() => expect(value).toBeInvalid());
  await retype(user, value, '20');
  await user.keyboard('{Enter}');

  await screen.findByText('Saved');
  expect((await admin.must(accountApi.me)).passwordMinLength).toBe(20);
});
