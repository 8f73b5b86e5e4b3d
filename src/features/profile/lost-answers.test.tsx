import { screen, waitFor } from '@testing-library/react';
import { HttpResponse } from 'msw';
import { TOTP } from 'otpauth';
import { expect, test } from 'vitest';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { profileApi } from '#contract/profile';
import { loseAnswers, stall } from '../../../tests/msw/bad-link';
import { backEnd, drawer, heading, renderApp, retype } from '../../../tests/support/console';
import { intercept } from '../../../tests/support/console-device';

const newPassword = 'harbour lantern maple';

async function asKim() {
  const stage = await backEnd();
  return { ...stage, kim: await stage.signedIn({ username: 'kim' }) };
}

async function submitPasswords(user, form, old) {
  await retype(user, await form.findByLabelText('Current password'), old);
  await retype(user, form.getByLabelText('New password'), newPassword);
  await retype(user, form.getByLabelText('New password again'), newPassword);
  await user.keyboard('{Enter}');
}

async function open(user, name, title = name) {
  const button = await screen.findByRole('button', { name });
  // After a lost answer it is disabled until the server is heard from.
  await waitFor(() => expect(button).toBeEnabled());
  await user.click(button);
  return drawer(title);
}

test.for([
  ['one answer', 1],
  ['every answer', Infinity],
])('a password change that loses %s is reported as done', async ([, times]) => {
  const { server, kim } = await asKim();
  loseAnswers(server, 'put', '/user/password', times);
  const { user } = renderApp('/profile', kim);
  await submitPasswords(user, await open(user, 'Change password'), kim.password);

  await screen.findByText('Your password is changed');
  expect(screen.queryByRole('dialog')).toBeNull();
  await server.signIn('kim', newPassword);
  const receipts = await server.db.selectFrom('receipts').selectAll().execute();
  expect(JSON.stringify([receipts, Object.entries(localStorage)])).not.toContain(newPassword);
});

test('a first password whose answer is lost leads into the console', async () => {
  const { server, kim } = await asKim();
  await server.db.updateTable('users').set({ mustChangePassword: 1 }).where('id', '=', kim.id).execute();
  loseAnswers(server, 'put', '/user/password', Infinity);
  const { user } = renderApp('/profile', kim);
  await submitPasswords(user, screen, kim.password);
  expect(await heading(/Personal/)).toBeVisible();
});

test('a stalled change can be cancelled with its text kept, is not applied late, and can be sent again', async () => {
  const { server, kim } = await asKim();
  const stalled = stall(server, 'put', '/user/password');
  const { user } = renderApp('/profile', kim);
  const form = await open(user, 'Change password');
  await submitPasswords(user, form, kim.password);

  await form.findByRole('progressbar', { name: 'Waiting for the server…' });
  await user.click(form.getByRole('button', { name: 'Cancel' }));
  await form.findByText('The server confirms that this was not done.');
  expect(form.getByLabelText('New password')).toHaveValue(newPassword);
  expect((await stalled.deliver()).status).toBe(422);
  await server.signIn('kim', kim.password);

  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Your password is changed');
});

test.for([
  ['arrived', /Your earlier try went through/, newPassword],
  ['never arrived', 'Your password is changed', 'quarry pebble violin'],
])('another password, typed after a try that %s, is not sent blindly', async ([first, told, inForce]) => {
  const { server, kim } = await asKim();
  if (first === 'arrived') loseAnswers(server, 'put', '/user/password', 3);
  const mendWrite = intercept('/user/password', () =>
    first === 'arrived' ? undefined : HttpResponse.error(),
  );
  const mendAsking = intercept('/requests/withdraw', () => HttpResponse.error());
  const { user } = renderApp('/profile', kim);
  const form = await open(user, 'Change password');
  await submitPasswords(user, form, kim.password);
  await form.findByText(/may or may not have been done/);

  for (const label of ['New password', 'New password again'])
    await retype(user, form.getByLabelText(label), 'quarry pebble violin');
  mendWrite();
  mendAsking();
  await user.keyboard('{Enter}');
  await screen.findByText(told);
  expect(screen.queryByText(/not done: /)).toBeNull();
  await server.signIn('kim', inForce);
});

test('while the server cannot be asked, the form claims nothing, and sending it again tells', async () => {
  const { server, kim } = await asKim();
  loseAnswers(server, 'put', '/user/password', 3);
  stall(server, 'post', '/requests/withdraw');
  const { user } = renderApp('/profile', kim);
  const form = await open(user, 'Change password');
  await submitPasswords(user, form, kim.password);

  expect(await form.findByRole('alert')).toHaveTextContent('may or may not have been done');
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText('Your password is changed');
});

test.for([
  ['Add email', 'Email', 'email', 'kim@example.com'],
  ['Add mobile', 'Mobile', 'mobile', '13800000000'],
])('%s survives the loss of both its answers', async ([action, label, field, contact]) => {
  const { server, kim } = await asKim();
  loseAnswers(server, 'get', '/user/send-verification-code');
  loseAnswers(server, 'put', `/user/${field}`);
  const { user } = renderApp('/profile', kim);
  const form = await open(user, action);
  await retype(user, form.getByRole('textbox', { name: label }), contact);
  await user.click(form.getByRole('button', { name: 'Send code' }));
  await form.findByText(/If a code arrives all the same/);

  await retype(user, form.getByRole('textbox', { name: 'Code' }), server.sent[0].code);
  if (field === 'email') await retype(user, form.getByLabelText(/^Current password/), kim.password);
  await user.click(form.getByRole('button', { name: 'Save' }));
  await screen.findByText(`Your ${field} is saved`);
  expect((await kim.must(profileApi.read))[field]).toBe(contact);
});

async function givePassword(user, form, password) {
  await retype(user, form.getByLabelText('Current password'), password);
  await user.keyboard('{Enter}');
}

async function turnOn(user, password) {
  await givePassword(user, await open(user, 'Turn on', 'Turn on two-factor sign-in'), password);
  const secret = (await screen.findByText(/^(\w{4} ){7}\w{4}$/)).textContent.replaceAll(' ', '');
  await retype(user, screen.getByRole('textbox', { name: 'Code' }), new TOTP({ secret }).generate());
  await user.keyboard('{Enter}');
}

async function expectWorkingCodes(user, server, { password }) {
  const shown = await drawer('Recovery codes');
  const otp = shown.getAllByRole('listitem')[0].textContent;
  const answer = await server.call(authApi.login, { body: { username: 'kim', password, otp } });
  expect(answer.code).toBe(codes.success);
  await user.click(shown.getByRole('button', { name: 'I have saved them' }));
}

test('two-factor sign-in is turned on, renewed and turned off, though each step loses its answer', async () => {
  const { server, kim } = await asKim();
  for (const method of ['post', 'delete']) loseAnswers(server, method, '/user/totp');
  loseAnswers(server, 'put', '/user/totp', Infinity);
  const { user } = renderApp('/profile', kim);
  await turnOn(user, kim.password);
  await expectWorkingCodes(user, server, kim);

  loseAnswers(server, 'post', '/user/totp/recovery-codes');
  await givePassword(user, await open(user, 'New recovery codes'), kim.password);
  await expectWorkingCodes(user, server, kim);
  expect(screen.queryByText(/never reached this device/)).toBeNull();

  await givePassword(user, await open(user, 'Turn off', 'Turn off two-factor sign-in'), kim.password);
  await screen.findByText('Two-factor sign-in is off');
});

test('if no recovery codes get through, the page says so until some do', async () => {
  const { server, kim } = await asKim();
  loseAnswers(server, 'put', '/user/totp');
  loseAnswers(server, 'post', '/user/totp/recovery-codes', 3);
  const { user } = renderApp('/profile', kim);
  await turnOn(user, kim.password);
  await screen.findByText(/never reached this device/);

  await givePassword(user, await open(user, 'New recovery codes'), kim.password);
  await expectWorkingCodes(user, server, kim);
  await waitFor(() => expect(screen.queryByText(/never reached this device/)).toBeNull());
});
