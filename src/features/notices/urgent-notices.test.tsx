import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { noticeApi } from '#contract/notices';
import { answer, backEnd, choose, drawer, renderApp, retype } from '../../../tests/support/console';
import { expectPill, office } from '../../../tests/support/console-device';
import {
  expectListsStored,
  expectOutboxEmpty,
  goOffline,
  goOnline,
} from '../../../tests/support/console-offline';

const region = { name: 'Notice to acknowledge' };
const expectBanner = (title) =>
  waitFor(() =>
    expect(within(screen.getByRole('region', region)).getByRole('alert')).toHaveTextContent(title),
  );

async function armedButton() {
  const button = screen.getByRole('button', { name: 'Acknowledge' });
  await waitFor(() => expect(button).toHaveAttribute('aria-disabled', 'false'));
  return button;
}

test('banners stand one at a time until each is acknowledged, which is queued and takes one tap each', async () => {
  const { server, admin, kim, newNotice } = await office();
  async function publish(title, fields) {
    const params = { id: await newNotice(title, fields) };
    await admin.must(noticeApi.publish, { params });
    return params;
  }
  const content = '<table><tr><th>Gate</th><td>4</td></tr></table><ul><li>Leave</li><li>Call</li></ul>';
  const stop = await publish('Stop work', { level: 'H', requiresAck: 1, content });
  const rota = await publish('New rota', { requiresAck: 1 });
  await publish('Ice on the road', { level: 'H' });
  const counts = async (params) => (await admin.must(noticeApi.readers, { params })).acknowledged;
  const { user } = renderApp('/dashboard', kim);
  await expectBanner(/Stop work\s*Gate 4 Leave Call$/);
  expect(await screen.findByRole('region', { name: 'Important notices' })).toHaveTextContent(
    /^Ice on the road/,
  );
  await goOffline();

  await user.click(screen.getByRole('link', { name: '1 more to acknowledge' }));
  await user.click(await screen.findByRole('button', { name: 'Mark all read' }));
  await expectPill('Offline · 3 unsent');
  await expectBanner('Stop work');

  const button = await armedButton();
  await user.click(button);
  await expectBanner('New rota');
  await user.click(button);
  await expectPill('Offline · 4 unsent');

  goOnline(server);
  await expectOutboxEmpty();
  expect([await counts(stop), await counts(rota)]).toEqual([1, 0]);
  await admin.must(noticeApi.revoke, { params: rota });
  await waitFor(() => expect(screen.queryByRole('region', region)).toBeNull());
  await admin.must(noticeApi.revoke, { params: stop });
  await admin.must(noticeApi.publish, { params: stop });
  await expectBanner('Stop work');
});

test('offline, a draft takes a department and a role that its author may not grant; Readers then reminds', async () => {
  const { server, admin, signedIn, newDepartment, newUser, newNotice, roles } = await backEnd();
  const north = await newDepartment('North');
  await newUser('yan', { deptId: await newDepartment('Yard', north) });
  await newUser('ada', { roleIds: [roles.administrator] });
  const params = { id: await newNotice('Gate', { level: 'H' }) };
  const perms = ['query', 'edit', 'publish'].map((action) => `sys:notice:${action}`);
  const { user } = renderApp('/system/notice', await signedIn({ username: 'kim', perms }));
  await expectListsStored();
  await goOffline();

  await user.click(await screen.findByRole('button', { name: 'Edit Gate' }));
  const form = await drawer('Edit notice');
  expect(form.getByRole('note')).toHaveTextContent('require acknowledgement');
  await user.click(form.getByRole('checkbox', { name: /^Requires acknowledgement/ }));
  await user.click(form.getByRole('radio', { name: 'Departments, roles or users' }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await form.findByText('Choose who is to get it');
  for (const [name, typed] of [
    ['Departments', 'North'],
    ['Roles', 'Administrator'],
  ]) {
    await retype(user, form.getByRole('combobox', { name }), typed);
    await user.click(await form.findByRole('option', { name: typed }));
  }
  expect(form.queryByText('Choose who is to get it')).toBeNull();
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('North, Administrator');
  goOnline(server);
  await expectOutboxEmpty();

  await choose(user, 'More for Gate', 'Publish');
  await screen.findByText(/To: North, Administrator \(2 users in all\)\. Each will be asked/);
  await answer(user, 'Publish');
  await screen.findByText('North, Administrator (2)');

  await choose(user, 'More for Gate', 'Readers');
  const readers = await drawer('Readers of Gate');
  await user.click(await readers.findByRole('button', { name: 'Yard' }));
  await waitFor(() => expect(readers.getByRole('listitem')).toHaveTextContent(/yan.*Not opened/));
  await user.click(readers.getByRole('button', { name: 'Remind (2)' }));
  await answer(user, 'Remind');
  await screen.findByText('2 people have been reminded');
  await waitFor(() => expect(readers.getByRole('button', { name: 'Remind (2)' })).toBeDisabled());

  await admin.must(noticeApi.revoke, { params });
  await user.click(readers.getByRole('button', { name: /^All/ }));
  await readers.findByText(/^Nobody has this notice now/);
});
