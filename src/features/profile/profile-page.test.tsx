import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { network, recordRequests } from '../../../tests/msw/network';
import { otherVendor } from '../../../tests/msw/other-vendor';
import { ourServer } from '../../../tests/msw/our-server';
import { backEnd, drawer, renderApp, retype } from '../../../tests/support/console';
import { scene } from '../../../tests/support/server-scene';

async function rename(user, name) {
  await user.click(await screen.findByRole('button', { name: 'Edit profile' }));
  const form = await drawer('Edit profile');
  await retype(user, form.getByRole('textbox', { name: 'Name' }), name);
  return form;
}

test('a name that an administrator changed meanwhile is a conflict, for its owner to decide', async () => {
  const { admin, signedIn } = await backEnd();
  const kim = await signedIn({ username: 'kim' });
  const { user } = renderApp('/profile', kim);
  const form = await rename(user, 'Mine');
  await admin.must(userApi.update, { params: { id: kim.id }, body: { nickname: 'Theirs' } });
  await user.keyboard('{Enter}');

  await form.findByText(/Someone changed this/);
  await user.click(form.getByRole('radio', { name: /^Yours/ }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  expect(await screen.findByRole('heading', { level: 2, name: 'Mine' })).toBeVisible();
});

test('says which setting a channel lacks', async () => {
  const { server, admin } = await scene({ channels: {} });
  network.resetHandlers(...ourServer(server));
  renderApp('/profile', admin);

  await screen.findByText(/sets OUTPOST_SMTP_URL/);
  expect(screen.getByText(/sets OUTPOST_SMS_WEBHOOK_URL/)).toBeVisible();
  for (const name of ['Add email', 'Add mobile']) expect(screen.getByRole('button', { name })).toBeDisabled();
});

test('a code that could not be sent is reported, and can be asked for again', async () => {
  const { server, admin } = await scene({
    channels: { MOBILE: { send: () => Promise.reject(new Error()) } },
  });
  network.resetHandlers(...ourServer(server));
  const { user } = renderApp('/profile', admin);
  await user.click(await screen.findByRole('button', { name: 'Add mobile' }));
  const form = await drawer('Add mobile');

  await user.click(form.getByRole('button', { name: 'Send code' }));
  await form.findByText('This is required');
  await retype(user, form.getByRole('textbox', { name: 'Mobile' }), '138 0000 0000');
  await user.click(form.getByRole('button', { name: 'Send code' }));
  await form.findByText(/could not be sent/);
  expect(form.getByRole('button', { name: 'Send code' })).toHaveAttribute('aria-disabled', 'false');
});

test('on another vendor’s server it keeps to the common calls', async () => {
  const vendor = otherVendor();
  network.resetHandlers(...vendor.handlers);
  const requests = recordRequests();
  const { user } = renderApp('/profile', vendor.tokens());
  await rename(user, 'Renamed');
  await user.keyboard('{Enter}');

  await screen.findByRole('heading', { level: 2, name: 'Renamed' });
  const put = requests.made.find(({ line }) => line === 'PUT /user/profile');
  expect(JSON.parse(await put.body)).toEqual({ id: '1', nickname: 'Renamed', gender: 1 });
  expect(screen.getByRole('button', { name: 'Add email' })).toBeEnabled();
  expect(screen.queryByText(/Two-factor|My devices/)).toBeNull();
  expect(requests.lines().filter((line) => /sessions|totp/.test(line))).toEqual([]);
});
