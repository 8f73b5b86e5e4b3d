import { fireEvent, screen, waitFor } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { userApi } from '#contract/users';
import { api, gate, network } from '../../../../tests/msw/network';
import { otherVendor } from '../../../../tests/msw/other-vendor';
import { address, answer, backEnd, drawer, renderApp } from '../../../../tests/support/console';
import {
  chooseCsv,
  confirmImport,
  expectPreview,
  openImport,
} from '../../../../tests/support/console-import';

const success = (data) => HttpResponse.json({ code: '00000', data, msg: '' });
const isDryRun = (request) => request.url.includes('dryRun=true');
const header = 'Username,Name,Roles,Department';

test('another vendor’s server gets one plain import, and no preview that it would take for one', async () => {
  const vendor = otherVendor();
  const sent = [];
  network.resetHandlers(
    http.post(api('/user/import'), async ({ request }) => {
      sent.push([new URL(request.url).search, ...(await request.formData()).keys()]);
      return success({ code: '00000', validCount: 3, invalidCount: 1, messageList: ['第2行数据校验失败'] });
    }),
    ...vendor.handlers,
  );
  const { user } = renderApp('/system/user?deptId=9007199254740995', vendor.tokens());
  const dialog = await openImport(user);
  chooseCsv(dialog, 'any');
  await dialog.findByText('list.csv');
  expect(dialog.queryByRole('combobox')).toBeNull();

  await user.click(dialog.getByRole('button', { name: 'Import' }));
  expect(await dialog.findByText('第2行数据校验失败')).toBeVisible();
  expect(dialog.getAllByRole('definition').map((count) => count.textContent)).toEqual(['3', '1']);
  expect(sent).toEqual([['?deptId=9007199254740995', 'file']]);
});

test('an import shows its progress, and how far it got if it is stopped', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user', admin);
  const dialog = await openImport(user);
  chooseCsv(dialog, header, 'kim,Kim,STAFF,HQ');
  await expectPreview(dialog, 1, 0, 0, 0);

  const progress = { added: 500, updated: 0, unchanged: 0, invalidCount: 0, total: 2000, state: 'running' };
  const held = gate();
  network.use(
    http.get(api('/user/import/:id'), () => success(progress)),
    http.post(api('/user/import'), async () => {
      await held.opened;
      progress.state = 'stopped';
      return HttpResponse.json({ code: 'B0001', msg: 'The server failed' }, { status: 500 });
    }),
  );
  // The second half of a double click lands on the button that has slid under the pointer.
  const buttons = ['Import 1 row', 'Cancel'].map((name) => dialog.getByRole('button', { name }));
  for (const button of buttons) fireEvent.click(button);

  expect(await dialog.findByRole('progressbar', { name: 'Imported 500 of 2,000 rows' })).toHaveAttribute(
    'aria-valuenow',
    '25',
  );
  held.open();
  expect(await dialog.findByRole('alert')).toHaveTextContent('The import stopped early');
  expect(dialog.getAllByRole('definition')[0]).toHaveTextContent('500');
});

test('each button waits for its own permission', async () => {
  const { signedIn } = await backEnd();
  renderApp(
    '/system/user',
    await signedIn({ username: 'kim', perms: ['sys:user:query', 'sys:user:export'] }),
  );
  expect(await screen.findByRole('button', { name: 'Export' })).toBeEnabled();
  expect(screen.queryByRole('button', { name: 'Import' })).toBeNull();
});

test('a stalled check can be cancelled, and keeps its file', async () => {
  const { admin } = await backEnd();
  const arrived = gate();
  function stall() {
    arrived.open();
    return gate().opened;
  }
  network.use(http.post(api('/user/import'), stall, { once: true }));
  const { user } = renderApp('/system/user', admin);
  const dialog = await openImport(user);
  chooseCsv(dialog, header, 'kim,Kim,STAFF,HQ');
  await arrived.opened;
  await user.click(dialog.getByRole('button', { name: 'Cancel' }));

  expect(await dialog.findByRole('alert')).toHaveTextContent('Cancelled. Nothing is saved.');
  await user.click(dialog.getByRole('button', { name: 'Check again' }));
  await expectPreview(dialog, 1, 0, 0, 0);
});

test('an import whose answer is lost gets it again under its key, and so can offer passwords', async () => {
  const { admin } = await backEnd();
  const tally = { added: 1, updated: 0, unchanged: 0, invalidCount: 0 };
  const keys = [];
  network.use(
    http.get(api('/user/import/:id'), () => success({ ...tally, total: 1, state: 'finished' })),
    http.post(api('/user/import'), ({ request }) => {
      if (isDryRun(request)) return undefined;
      return keys.push(request.headers.get('idempotency-key')) === 1 ? HttpResponse.error() : undefined;
    }),
  );
  const { user } = renderApp('/system/user', admin);
  const dialog = await openImport(user);
  chooseCsv(dialog, header, 'kim,Kim,STAFF,HQ');
  await confirmImport(user, dialog);

  expect(dialog.getByRole('button', { name: 'Issue temporary passwords' })).toBeEnabled();
  expect(keys).toEqual([expect.any(String), keys[0]]);
});

test('the new users of several files go on to their passwords together', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user', admin);
  const dialog = await openImport(user);
  for (const name of ['kim', 'lee']) {
    chooseCsv(dialog, header, `${name},${name},STAFF,HQ`);
    await confirmImport(user, dialog);
  }
  await user.click(dialog.getByRole('button', { name: 'Issue temporary passwords' }));
  expect(
    (await drawer('Temporary passwords')).getByRole('button', { name: 'Issue 2 passwords' }),
  ).toBeVisible();
});

test('going on to passwords guards the next file’s choices, and a password that a colleague has given', async () => {
  const { admin } = await backEnd();
  const { user } = renderApp('/system/user', admin);
  const dialog = await openImport(user);
  chooseCsv(dialog, header, 'kim,Kim,STAFF,HQ');
  await confirmImport(user, dialog);
  const [{ id }] = (await admin.must(userApi.page, { query: { keywords: 'kim' } })).list;
  await admin.must(userApi.resetPassword, { params: { id }, body: { password: 'harbour-gull-47-rope' } });

  chooseCsv(dialog, 'Username,Name,Department', 'lee,Lee,HQ');
  await user.click(await dialog.findByRole('checkbox', { name: 'Staff' }));
  await user.click(dialog.getByRole('button', { name: 'Issue temporary passwords' }));
  await answer(user, 'Discard');

  const sheet = await drawer('Temporary passwords');
  expect(sheet.getByText(/^This gives 1 user their first password/)).toBeVisible();
  await user.click(sheet.getByRole('button', { name: 'Issue 1 password' }));
  expect(await sheet.findByText('1 user got no password')).toBeVisible();
});

test('closing without passwords points to the users who have none', async () => {
  const { admin, newDepartment } = await backEnd();
  const { user } = renderApp(`/system/user?deptId=${await newDepartment('North')}`, admin);
  const dialog = await openImport(user);
  chooseCsv(dialog, 'Username,Name,Roles', 'kim,Kim,STAFF');
  await expectPreview(dialog, 1, 0, 0, 0);
  expect(dialog.getByRole('list', { name: 'New' })).toHaveTextContent('Department: North');
  await confirmImport(user, dialog);
  await user.keyboard('{Escape}');

  await user.click(await screen.findByRole('link', { name: 'Show them' }));
  await waitFor(() => expect(address()).toBe('/system/user?passwordState=none'));
});
