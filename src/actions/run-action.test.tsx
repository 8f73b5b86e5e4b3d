import { act, screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { noticeApi } from '#contract/notices';
import { call, credentials } from '@/api/client';
import { loseAnswers, stall } from '../../tests/msw/bad-link';
import { answer, backEnd, choose, drawer, heading, renderApp } from '../../tests/support/console';
import { createAction } from './action';

async function revoke(fault) {
  const { server, admin, newNotice } = await backEnd();
  const params = { id: await newNotice('Fire drill') };
  await admin.must(noticeApi.publish, { params });
  const played = fault(server, 'put', `/notices/${params.id}/revoke`);
  const { user } = renderApp('/system/notice', admin);
  await choose(user, 'More for Fire drill', 'Revoke');
  await user.click(await screen.findByRole('button', { name: 'Revoke' }));
  const isRevoked = async () => Boolean((await admin.must(noticeApi.page)).list[0].revokeTime);
  return { user, played, isRevoked };
}

test('a Revoke whose answer is lost is reported as done', async () => {
  const { isRevoked } = await revoke(loseAnswers);
  await screen.findByText('The notice is revoked');
  expect(await isRevoked()).toBe(true);
});

test('if every repeat is lost too, it asks the server, and says what that found', async () => {
  await revoke((...where) => loseAnswers(...where, Infinity));
  expect(await screen.findByText(/confirms that this was done: Revoke “Fire drill”/)).toBeVisible();
  expect(screen.queryByText(/may or may not/)).toBeNull();
});

test('a stalled Revoke shows its progress, and once cancelled is never applied', async () => {
  const { user, played, isRevoked } = await revoke(stall);
  const dialog = within(await screen.findByRole('alertdialog', { name: 'Revoke “Fire drill”' }));
  expect(dialog.getByRole('progressbar')).toBeVisible();
  await user.click(dialog.getByRole('button', { name: 'Cancel' }));

  await screen.findByText(/confirms that this was not done: Revoke “Fire drill”/);
  await played.deliver();
  expect(await isRevoked()).toBe(false);
});

test('the next user is not told, wrongly, that the last one’s unanswered write was not done', async () => {
  const { server, admin, signedIn, newNotice } = await backEnd();
  const params = { id: await newNotice('Fire drill') };
  const kim = await signedIn({ username: 'kim' });
  loseAnswers(server, 'put', `/notices/${params.id}/publish`, Infinity);
  renderApp('/my-notice', admin);
  await heading('My Notices');
  const action = createAction();
  await expect(action.run((options) => call(noticeApi.publish, { params }, options))).rejects.toThrow(
    'Failed to fetch',
  );

  await act(() => credentials.end('signed-out'));
  await heading('Sign in');
  act(() => void credentials.begin(kim));
  await screen.findByRole('button', { name: 'Account' });
  expect(await action.findOut()).toBeUndefined();
});

test('a password that an administrator set is confirmed though the answer is lost', async () => {
  const { server, admin, newUser } = await backEnd();
  loseAnswers(server, 'put', `/user/${await newUser('kim')}/password/reset`);
  const { user } = renderApp('/system/user', admin);
  await choose(user, 'More for kim', 'Set password');
  const form = await drawer(/kim/);
  const { value: password } = form.getByRole('textbox');
  await user.click(form.getByRole('button', { name: 'Set password' }));

  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());
  expect(await server.signIn('kim', password)).toHaveProperty('accessToken');
});

test('deleting several menus stops at a missing answer, and names each record’s fate', async () => {
  const { server, admin, newPage } = await backEnd();
  const [first] = [await newPage('Alpha'), await newPage('Beta')];
  loseAnswers(server, 'delete', `/menus/${first}`, Infinity);
  const { user } = renderApp('/system/menu', admin);
  for (const name of ['Alpha', 'Beta']) await user.click(await screen.findByLabelText(`Select ${name}`));
  await user.click(screen.getByText('Delete 2 selected'));
  await answer(user, 'Delete');

  await screen.findByText(/confirms that this was done: Delete menu “Alpha”/);
  expect(await screen.findByText(/^Beta was not deleted: it was not tried/)).toBeVisible();
});

test('a stalled export can be cancelled', async () => {
  const { server, admin } = await backEnd();
  const stalled = stall(server, 'get', '/user/export');
  const { user } = renderApp('/system/user', admin);
  await choose(user, 'Export', 'Plain text (CSV)');
  await user.click(await screen.findByRole('button', { name: 'Cancel download' }));

  expect((await stalled.held).signal.aborted).toBe(true);
  expect(screen.getByRole('button', { name: 'Export' })).toHaveAttribute('aria-busy', 'false');
});
