import { screen, waitFor, within } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { userApi } from '#contract/users';
import { loseAnswers, stall } from '../../../../tests/msw/bad-link';
import { api, gate, network } from '../../../../tests/msw/network';
import { backEnd, choose, drawer, renderApp } from '../../../../tests/support/console';
import { standIn } from '../../../../tests/support/stand-ins/stand-in-provider';

async function issueFor(tokens, names, leftOut = []) {
  const { user } = renderApp('/system/user', tokens);
  for (const name of [...leftOut, ...names])
    await user.click(await screen.findByRole('checkbox', { name: `Select ${name}` }));
  await user.click(screen.getByRole('button', { name: 'Temporary passwords' }));
  if (leftOut.length > 0) {
    const question = within(await screen.findByRole('alertdialog'));
    for (const name of leftOut) question.getByText(new RegExp(name));
    await user.click(question.getByRole('button', { name: /^Go on/ }));
  }
  return issue(user, names.length);
}

async function issue(user, count) {
  const sheet = await drawer('Temporary passwords');
  await user.dblClick(sheet.getByRole('button', { name: `Issue ${count} passwords` }));

  /** Each slip's username and password. */
  const slips = async () =>
    within(await sheet.findByRole('list', { name: 'Temporary passwords' }))
      .getAllByRole('listitem')
      .map((slip) => [...slip.querySelectorAll('code')].map((code) => code.textContent));
  return { user, sheet, slips };
}

test('a bulk issue names those it cannot serve, and each slip signs in to a forced change', async () => {
  const { server, roles, newUser, signedIn } = await backEnd();
  await newUser('kim');
  const lee = await newUser('lee');
  await newUser('boss', { roleIds: [roles.administrator] });
  const clerk = await signedIn({ username: 'clerk', perms: ['sys:user:query', 'sys:user:reset-password'] });
  const promote = async () => {
    await server.db
      .updateTable('userRoles')
      .set({ roleId: roles.administrator })
      .where('userId', '=', lee)
      .execute();
  };
  network.use(http.put(api('/user/:id/password/reset'), promote));
  const { sheet, slips } = await issueFor(clerk, ['lee', 'kim'], ['clerk', 'boss']);

  const [[username, password], ...others] = await slips();
  expect([username, others]).toEqual(['kim', []]);
  expect(sheet.getByRole('alert')).toHaveTextContent(/got no password.*lee holds rights that you do not/);
  const { accessToken: token } = await server.signIn(username, password);
  expect((await server.call(accountApi.me, {}, { token })).data.mustChangePassword).toBe(true);
});

test('passwords follow a shortest length that was raised without the console hearing of it', async () => {
  const { server, admin } = await backEnd();
  await server.addUsers(2);
  const raise = async () => {
    await server.db
      .updateTable('config')
      .set({ configValue: '30' })
      .where('configKey', '=', 'auth.password-min-length')
      .execute();
  };
  network.use(http.put(api('/user/:id/password/reset'), raise, { once: true }));
  const { slips } = await issueFor(admin, ['User 00001', 'User 00002']);
  expect((await slips()).map(([, password]) => password.length)).toEqual([34, 34]);
});

test('a failing server leaves the slips so far, and the next sheet takes up the rest', async () => {
  const { server, admin } = await backEnd();
  const [, second] = await server.addUsers(3);
  const failure = () => HttpResponse.json({ code: 'B0001', msg: 'Down.' }, { status: 500 });
  network.use(http.put(api(`/user/${second}/password/reset`), failure, { once: true }));
  const { user, sheet, slips } = await issueFor(admin, ['User 00001', 'User 00002', 'User 00003']);

  expect((await slips()).map(([username]) => username)).toEqual(['user00001', 'user00002']);
  expect(sheet.getByRole('alert')).toHaveTextContent('has not confirmed the password of User 00002');

  await user.click(sheet.getByRole('button', { name: 'Next sheet (2 left)' }));
  await user.click(await screen.findByRole('button', { name: 'Yes, discard the sheet' }));
  await sheet.findByText('user00003');
  expect((await slips()).map(([username]) => username)).toEqual(['user00002', 'user00003']);
});

test('closing midway stops, and still shows the passwords that were set', async () => {
  const { server, admin } = await backEnd();
  const [first] = await server.addUsers(2);
  const held = gate();
  network.use(http.put(api(`/user/${first}/password/reset`), () => held.opened));
  const { user, sheet, slips } = await issueFor(admin, ['User 00001', 'User 00002']);

  await sheet.findByRole('progressbar', { name: 'Issued 0 of 2' });
  await user.click(sheet.getByRole('button', { name: 'Close' }));
  held.open();
  expect((await slips()).map(([username]) => username)).toEqual(['user00001']);
  expect(sheet.getByRole('button', { name: 'Next sheet (1 left)' })).toBeEnabled();
});

test('a lost answer costs no slip, and Stop ends a stall whose late arrival then changes nothing', async () => {
  const { server, admin } = await backEnd();
  const [first, second] = await server.addUsers(2);
  loseAnswers(server, 'put', `/user/${first}/password/reset`);
  const stalled = stall(server, 'put', `/user/${second}/password/reset`);
  const { user, sheet, slips } = await issueFor(admin, ['User 00001', 'User 00002']);
  await stalled.held;
  await user.click(sheet.getByRole('button', { name: 'Stop' }));
  await server.signIn(...(await slips())[0]);

  await user.click(sheet.getByRole('button', { name: 'Next sheet (1 left)' }));
  await user.click(await screen.findByRole('button', { name: 'Yes, discard the sheet' }));
  await waitFor(() => expect(sheet.queryByText('user00001')).toBeNull());
  await slips();
  await stalled.deliver();
  expect(await server.signIn(...(await slips())[0])).toHaveProperty('accessToken');
});

test('all who have no password get one, from every page and by department, but not one whom a colleague has served', async () => {
  const { server, admin, newDepartment } = await backEnd();
  const deptIds = [null, await newDepartment('Depot 10'), await newDepartment('Depot 2')];
  const [served] = await server.addUsers(12, (number) => ({ deptId: deptIds[number % 3] }));
  const { user } = renderApp('/system/user', admin);
  await choose(user, 'Sign-in', 'No password yet');
  await user.click(await screen.findByRole('button', { name: 'Give all 12 temporary passwords' }));
  await screen.findByText(/gives 12 users their first password/);
  await admin.must(userApi.resetPassword, { params: { id: served }, body: { password: 'from a colleague' } });
  const { sheet, slips } = await issue(user, 12);

  const numbers = (await slips()).map(([username]) => Number(username.slice(4)));
  expect(numbers).toEqual([2, 5, 8, 11, 4, 7, 10, 3, 6, 9, 12]);
  expect(sheet.getByText('user00004').closest('li')).toHaveTextContent('Depot 10');
  expect(sheet.getByRole('alert')).toHaveTextContent(
    'User 00001: Their password has been set in the meantime',
  );
  expect(await server.signIn('user00001', 'from a colleague')).toHaveProperty('accessToken');
  expect((await admin.must(userApi.page, { query: { passwordState: 'none' } })).total).toBe(0);
});

test('a password whose answer never comes is on a marked slip, and a filter finds its user', async () => {
  const { server, admin } = await backEnd();
  const [first] = await server.addUsers(2);
  loseAnswers(server, 'put', `/user/${first}/password/reset`, Infinity);
  const { sheet, slips } = await issueFor(admin, ['User 00001', 'User 00002']);

  const [slip, ...others] = await slips();
  expect(others).toEqual([]);
  expect(sheet.getByRole('listitem')).toHaveTextContent('Not confirmed');
  expect(await server.signIn(...slip)).toHaveProperty('accessToken');
  const { list } = await admin.must(userApi.page, { query: { passwordState: 'temporary' } });
  expect(list).toMatchObject([{ id: first }]);
});

test('with passwords off, none is offered', async () => {
  const singleSignOn = { ...standIn.singleSignOn, isPasswordForRootOnly: true };
  const { admin, newUser } = await backEnd({ ...standIn, singleSignOn });
  await newUser('kim');
  const { user } = renderApp('/system/user', admin);
  await user.click(await screen.findByRole('checkbox', { name: 'Select kim' }));
  await screen.findByRole('button', { name: /^Disable/ });
  expect(screen.queryByRole('button', { name: 'Temporary passwords' })).toBeNull();
});
