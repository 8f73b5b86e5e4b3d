import { screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { apiKeyApi } from '#contract/api-keys';
import { loseAnswers } from '../../../tests/msw/bad-link';
import { backEnd, drawer, renderApp, retype } from '../../../tests/support/console';

async function makeKey(user, name) {
  await user.click(await screen.findByRole('button', { name: 'Add key' }));
  const form = await drawer('Add key');
  await retype(user, form.getByRole('textbox', { name: 'Name' }), name);
  await user.click(form.getByRole('combobox', { name: 'Role' }));
  await user.click(await screen.findByRole('option', { name: 'Staff' }));
  await user.click(form.getByRole('button', { name: 'Make key' }));
}

test('a key is shown once, works, and is revoked', async () => {
  const { server, admin } = await backEnd();
  const { user } = renderApp('/system/api-key', admin);
  await makeKey(user, 'Payroll');
  const token = (await screen.findByText(/^outpost_/)).textContent;
  const statusOfKey = async () => (await server.call(accountApi.me, {}, { token })).status;
  expect(await statusOfKey()).toBe(200);
  await user.click(screen.getByRole('button', { name: 'I have kept it' }));
  expect(screen.queryByText(token)).toBeNull();

  await user.click(await screen.findByRole('button', { name: 'Revoke Payroll' }));
  await user.click(within(await screen.findByRole('alertdialog')).getByRole('button', { name: 'Revoke' }));
  await screen.findByText('No API keys yet');
  expect(await statusOfKey()).toBe(401);
});

test('after a lost answer there is one key, and its maker is told to replace it', async () => {
  const { server, admin } = await backEnd();
  loseAnswers(server, 'post', '/api-keys');
  await makeKey(renderApp('/system/api-key', admin).user, 'Payroll');
  await screen.findByText(/“Payroll” was made, but the answer was lost/);
  expect((await admin.must(apiKeyApi.page)).total).toBe(1);
});
