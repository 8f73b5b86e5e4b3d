import { screen, waitFor } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test, vi } from 'vitest';
import { transact } from '../../../server/db/transaction';
import { replaceRecoveryCodes, setTwoFactor } from '../../../server/modules/two-factor/store';
import { loseAnswers, stall } from '../../../tests/msw/bad-link';
import { api, network } from '../../../tests/msw/network';
import { address, backEnd, renderApp, retype } from '../../../tests/support/console';

async function fill(user, fields) {
  for (const [label, text] of Object.entries(fields))
    await retype(user, await screen.findByLabelText(label), text);
  await user.keyboard('{Enter}');
}

test('“Forgot your password?” outlasts a failed request, and the reset a lost answer', async () => {
  const { server, newUser } = await backEnd();
  await newUser('kim', { email: 'kim@example.com' });
  network.use(http.get(api('/auth/captcha'), () => HttpResponse.error()));
  loseAnswers(server, 'post', '/auth/password/reset');
  const { user } = renderApp('/login');
  await user.click(await screen.findByRole('button', { name: 'Forgot your password?' }));
  await screen.findByRole('button', { name: 'Send code' });

  await fill(user, { Username: 'kim' });
  const { code } = await vi.waitUntil(() => server.sent[0]);
  await screen.findByText(/a code is on its way/);
  await fill(user, { Code: code, 'New password': 'harbour lantern maple' });
  expect(await screen.findByText('Your password is set. Sign in with it.')).toBeVisible();
});

test('a captcha that failed to load is asked for again', async () => {
  await backEnd();
  const data = { captchaKey: 'k', captchaBase64: 'data:,', required: true };
  network.use(
    http.get(api('/auth/captcha'), () => HttpResponse.error(), { once: true }),
    http.get(api('/auth/captcha'), () => HttpResponse.json({ code: '00000', data })),
  );
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  renderApp('/login');
  await screen.findByRole('button', { name: 'Forgot your password?' });
  await vi.advanceTimersByTimeAsync(5000);
  vi.useRealTimers();
  expect(await screen.findByLabelText('Verification code')).toBeVisible();
});

test('a sign-in whose answer is lost does not waste its recovery code', async () => {
  const { server } = await backEnd();
  const kim = await server.addUser({ username: 'kim' });
  const { recoveryCodes } = await transact(server, async (tx) => {
    await setTwoFactor(tx, kim.id, 1);
    return replaceRecoveryCodes(tx, kim.id);
  });
  const { user } = renderApp('/login');
  await fill(user, { Username: 'kim', Password: kim.password });
  await screen.findByLabelText('Two-factor code');

  loseAnswers(server, 'post', '/auth/login');
  await fill(user, { 'Two-factor code': recoveryCodes[0] });
  await waitFor(() => expect(address()).toBe('/dashboard'));
  expect(
    await server.db.selectFrom('sessions').select('id').where('userId', '=', kim.id).execute(),
  ).toHaveLength(1);
});

test('a stalled sign-in can be cancelled, and sent again as it stands', async () => {
  const { server } = await backEnd();
  stall(server, 'post', '/auth/login');
  const { user } = renderApp('/login');
  await fill(user, { Username: 'admin', Password: server.adminPassword });
  await user.click(await screen.findByRole('button', { name: 'Cancel' }));

  expect(screen.getByRole('button', { name: 'Sign in' })).toHaveFocus();
  await user.keyboard('{Enter}');
  await waitFor(() => expect(address()).toBe('/dashboard'));
});
