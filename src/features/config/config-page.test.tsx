import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { brandApi } from '#contract/brand';
import { usePreferences } from '@/preferences/preferences';
import { day } from '../../../server/clock';
import { trustTime } from '../../../server/trusted-time';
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

test('after a long stop the page says that the clean-up is held back, until the clock is confirmed', async () => {
  const { server, admin } = await backEnd();
  await trustTime(server.db, Date.now() - 40 * day);
  const { user } = renderApp('/system/config', admin);
  await screen.findByText('The clean-up is held back');

  await user.click(screen.getByRole('button', { name: 'Confirm the clock' }));
  const question = within(await screen.findByRole('alertdialog', { name: 'Is the server’s clock right?' }));
  await user.click(question.getByRole('button', { name: 'Confirm the clock' }));
  await waitFor(() => expect(screen.queryByText('The clean-up is held back')).toBeNull());

  await user.click(await screen.findByRole('button', { name: 'Clean up now' }));
  await screen.findByText('Idle sessions and old log entries are removed');
});

test('a name that a colleague set meanwhile is replaced only on purpose, and the default comes back', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/config', admin);
  await user.click(await screen.findByRole('button', { name: 'Name and logo' }));
  const form = await drawer('Name and logo');
  await retype(user, form.getByRole('textbox', { name: 'Name' }), 'Northport');
  await admin.must(brandApi.update, { body: { name: 'Southport', color: '#0B7A55' } });
  await user.keyboard('{Enter}');
  await form.findByText(/meanwhile set this to “Southport”/);
  await user.click(form.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(document.title).toBe('Config · Northport'));
  expect(usePreferences.getState().themeColor).toBe('#0B7A55');

  await user.click(await screen.findByRole('button', { name: 'Name and logo' }));
  await user.click(await screen.findByRole('button', { name: 'Back to the default' }));
  await user.click(screen.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(document.title).toBe('Config · Outpost'));
  expect(usePreferences.getState().themeColor).toBe('#4080FF');
});
