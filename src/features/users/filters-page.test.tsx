import { screen, waitFor, within } from '@testing-library/react';
import { http } from 'msw';
import { expect, test } from 'vitest';
import { api, gate, network } from '../../../tests/msw/network';
import {
  address,
  backEnd,
  choose,
  drawer,
  pick,
  renderApp,
  retype,
  rowNames,
} from '../../../tests/support/console';
import { goOffline } from '../../../tests/support/console-offline';
import { standIn } from '../../../tests/support/stand-ins/stand-in-provider';

const expectRows = (...names) =>
  waitFor(() => expect(rowNames().toSorted()).toEqual(names.map((name) => expect.stringContaining(name))));

async function company() {
  const stage = await backEnd();
  await stage.newUser('kim');
  await stage.newUser('lee', { roleIds: [stage.roles.administrator] });
  await stage.server.addUser({ username: 'max' });
  return stage;
}

test.for([
  ['is offered with a provider', standIn, 1],
  ['is not offered without one', undefined, 0],
])('the filter for single sign-on %s', async ([, settings, count]) => {
  const { user } = renderApp('/system/user', (await backEnd(settings)).admin);
  await user.click(await screen.findByRole('button', { name: 'Sign-in' }));
  expect(within(await screen.findByRole('menu')).queryAllByText('Single sign-on')).toHaveLength(count);
});

test('role, password and sign-in narrow the list offline, and take in a user who was added there', async () => {
  const { admin, roles } = await company();
  const { user } = renderApp('/system/user', admin);
  await goOffline();

  await choose(user, 'Sign-in', 'Never signed in');
  await expectRows('kim', 'lee', 'max');
  await choose(user, 'Sign-in: Never signed in', 'No password yet');
  await expectRows('kim', 'lee');
  await choose(user, 'Role', 'Staff');
  await expectRows('kim');
  expect(address()).toBe(`/system/user?hasSignedIn=false&passwordState=none&roleIds=${roles.staff}`);
  expect(screen.getByRole('button', { name: 'Give this user a temporary password' })).toBeDisabled();

  await user.click(screen.getByRole('button', { name: 'Add user' }));
  const form = await drawer('Add user');
  for (const name of ['Username', 'Name']) await retype(user, form.getByRole('textbox', { name }), 'noor');
  await pick(user, form.getByRole('combobox', { name: 'Department' }), 'HQ');
  await user.click(form.getByRole('checkbox', { name: 'Staff' }));
  await user.click(form.getByRole('button', { name: 'Save' }));
  await expectRows('kim', 'noor');
});

test('a link asks the server for the same while the device lacks the list', async () => {
  const { admin, roles } = await company();
  network.use(http.get(api('/sync/users'), () => gate().opened));
  renderApp(`/system/user?hasSignedIn=false&passwordState=none&roleIds=${roles.administrator}`, admin);
  await expectRows('lee');
});
