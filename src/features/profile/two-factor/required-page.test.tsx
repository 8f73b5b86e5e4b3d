import { screen } from '@testing-library/react';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { roleApi } from '#contract/roles';
import { device } from '@/offline/device';
import { backEnd, heading, renderApp, retype } from '../../../../tests/support/console';
import { expectOutboxEmpty, fillForm, goOffline, goOnline } from '../../../../tests/support/console-offline';

test('someone who is signed in is led through the set-up, and their queued change waits for it', async () => {
  const { server, admin, signedIn } = await backEnd();
  const kim = await signedIn({ username: 'kim' });
  const { user } = renderApp('/profile', kim);
  await screen.findByRole('button', { name: 'Edit profile' });
  await goOffline();
  await fillForm(user, 'Edit profile', 'Edit profile', { Name: 'Kim Lee' });
  await admin.must(roleApi.update, { params: { id: kim.roleId }, body: { requiresTwoFactor: true } });
  goOnline(server);

  await heading('Set up two-factor sign-in');
  await retype(user, screen.getByLabelText(/^Current password/), kim.password);
  await user.keyboard('{Enter}');
  const secret = (await screen.findByText(/^(\w{4} ){7}\w{4}$/)).textContent.replaceAll(' ', '');
  expect(device.getState().entries.map(({ parked }) => Boolean(parked))).toEqual([false]);
  await retype(user, screen.getByRole('textbox', { name: 'Code' }), new TOTP({ secret }).generate());
  await user.keyboard('{Enter}');

  await heading('Recovery codes');
  // The account is read again, and no longer holds them up.
  dispatchEvent(new Event('online'));
  await expectOutboxEmpty();
  expect(screen.getAllByRole('listitem')).toHaveLength(10);
  await user.click(screen.getByRole('button', { name: 'I have saved them' }));
  await screen.findByText('Your role requires it.');
  expect(screen.queryByRole('button', { name: 'Turn off' })).toBeNull();
  expect((await kim.must(accountApi.me)).nickname).toBe('Kim Lee');
});
