import { act, screen, waitFor, within } from '@testing-library/react';
import { http } from 'msw';
import { afterEach, expect, test } from 'vitest';
import { decrypt, encrypt, importKey, randomBytes } from '#contract/cipher';
import { userApi } from '#contract/users';
import { device } from '@/offline/device';
import { discardDraft, listDrafts } from '@/records/drafts';
import { collectKeptState, restoreKeptState } from '@/ui/kept-state';
import { hasUnsaved } from '@/ui/unsaved';
import { api, gate, network } from '../../tests/msw/network';
import {
  address,
  answer,
  backEnd,
  choose,
  drawer,
  heading,
  renderApp,
  retype,
} from '../../tests/support/console';
import { chooseCsv, confirmImport, expectPreview, openImport } from '../../tests/support/console-import';
import {
  expectListsStored,
  expectOutboxEmpty,
  goOffline,
  goOnline,
} from '../../tests/support/console-offline';
import { expectNoDialog, fieldWork, press } from '../../tests/support/console-records';
import { sharedTablet } from '../../tests/support/shared-tablet';

afterEach(() => restoreKeptState({}));

/** Ends the console as a lock does, and draws it again from what was stored. */
async function lockAndUnlock(app, meanwhile?) {
  const key = await importKey(randomBytes());
  const [href, tabs] = [address(), sessionStorage.getItem('tabs')];
  const stored = encrypt(key, 'forms', collectKeptState());
  app.close();
  await meanwhile?.();
  const state = await decrypt(key, 'forms', await stored);
  sessionStorage.setItem('tabs', tabs);
  restoreKeptState(state);
  return { ...renderApp(href), stored: JSON.stringify(state) };
}

const nameOfType = async () =>
  within(await screen.findByRole('tabpanel')).getByRole('textbox', { name: 'Name' });

const go = (app, href) => act(async () => app.router.history.push(href));

/** Holds back the calls to a path, which then go on to the server. */
function holdBack(path) {
  const [arrival, release] = [gate(), gate()];
  network.use(
    http.all(api(path), async ({ request }) => {
      if (request.method === 'GET') return;
      arrival.open();
      await release.opened;
    }),
  );
  return { arrived: arrival.opened, release: release.open };
}

test('an edit comes back on its first base, so that a change made meanwhile conflicts, and only once', async () => {
  const { admin, signedIn, newDepartment } = await backEnd();
  const kim = await signedIn({ username: 'kim', deptId: await newDepartment('North') });
  let app = renderApp('/system/user', admin);
  await press(app.user, 'Edit kim');
  await retype(app.user, (await drawer('Edit user')).getByLabelText(/^Name/), 'Mine');

  app = await lockAndUnlock(app, async () => {
    const params = { id: kim.id };
    await admin.must(userApi.update, {
      params,
      body: { ...(await admin.must(userApi.form, { params })), nickname: 'Theirs' },
    });
  });
  const restored = await drawer('Edit user');
  expect(hasUnsaved()).toBe(true);
  await press(app.user, 'Save', restored);
  await screen.findByRole('radio', { name: /Theirs/ });

  app = await lockAndUnlock(app);
  const form = await drawer('Edit user');
  expect(form.getByRole('radio', { name: /Theirs/ })).not.toBeChecked();
  expect(form.getByRole('textbox', { name: /^Name/ })).toHaveValue('Mine');
  await press(app.user, 'Cancel', form);
  await answer(app.user, 'Discard');
  expect(hasUnsaved()).toBe(false);
  await press(app.user, 'Edit Theirs');
  expect((await drawer('Edit user')).getByLabelText(/^Name/)).toHaveValue('Theirs');
});

test('a hidden tab keeps its text over two locks, as unsaved; a password is never kept', async () => {
  const { admin } = await backEnd();
  let app = renderApp('/system/record-type', admin);
  await press(app.user, /^Blank/);
  await retype(app.user, await nameOfType(), 'Meters');
  await go(app, '/profile');
  await press(app.user, 'Change password');
  await retype(app.user, (await drawer('Change password')).getByLabelText('New password'), 'quarry pebble');

  app = await lockAndUnlock(app);
  expect(app.stored).not.toContain('quarry');
  const form = await drawer('Change password');
  expect(form.getByLabelText('New password')).toHaveValue('');
  await press(app.user, 'Cancel', form);

  app = await lockAndUnlock(app);
  await heading(/Personal/);
  expect(hasUnsaved(['/system/record-type'])).toBe(true);
  expect(hasUnsaved(['/profile'])).toBe(false);
  await go(app, '/system/record-type');
  expect(await nameOfType()).toHaveValue('Meters');
  expect(hasUnsaved(['/system/record-type'])).toBe(true);
});

test('a password that was suggested for someone is not kept, and no other takes its place', async () => {
  const { admin, newUser } = await backEnd();
  await newUser('kim');
  let app = renderApp('/system/user', admin);
  const password = async () => (await drawer('Set a password for kim')).getByLabelText(/^New password/);
  await choose(app.user, 'More for kim', 'Set password');
  const { value } = await password();

  app = await lockAndUnlock(app);
  expect(app.stored).not.toContain(value);
  expect(await password()).toHaveValue('');
});

test('a record comes back with keystrokes that its draft lacks, and one that was on its way is not offered again', async () => {
  const { admin, kim, repairs } = await fieldWork();
  let app = renderApp('/records/repairs', kim);
  await expectListsStored();
  await press(app.user, 'Add repair');
  await retype(app.user, (await drawer('Add repair')).getByLabelText(/^Title/), 'Leaning');
  await screen.findByText('A draft is kept on this device.');

  app = await lockAndUnlock(app, async () => discardDraft((await listDrafts())[0].id));
  const form = await drawer('Add repair');
  expect(form.getByLabelText(/^Title/)).toHaveValue('Leaning');
  await waitFor(async () => expect(await listDrafts()).toMatchObject([{ title: 'Leaning' }]));

  const { release } = holdBack('/records/repairs');
  await press(app.user, 'Save', form);
  await waitFor(() => expect(device.getState().entries).toHaveLength(1));
  await lockAndUnlock(app);
  await screen.findByRole('button', { name: 'Edit Leaning' });
  await waitFor(() => expect(address()).toBe('/records/repairs'));
  expect(screen.queryByRole('dialog')).toBeNull();
  release();
  await expectOutboxEmpty();
  expect((await admin.must(repairs.api.page)).list).toHaveLength(1);
});

test('a new record that was stored just after the lock took its form is edited, and not added again', async () => {
  const { server, admin, kim, repairs } = await fieldWork();
  const first = renderApp('/records/repairs?add=1', kim);
  const typedIn = await drawer('Add repair');
  await goOffline();
  await retype(first.user, typedIn.getByLabelText(/^Title/), 'Leaning');
  const state = collectKeptState();
  await press(first.user, 'Save', typedIn);
  await expectNoDialog();
  first.close();
  restoreKeptState(state);

  const { user } = renderApp('/records/repairs');
  const form = await drawer('Add repair');
  await retype(user, form.getByLabelText('Work done'), 'Propped');
  await press(user, 'Save', form);
  await expectNoDialog();
  goOnline(server);
  await expectOutboxEmpty();
  expect((await admin.must(repairs.api.page)).list).toMatchObject([{ title: 'Leaning', done: 'Propped' }]);
});

test('a role’s permissions come back as they were ticked', async () => {
  const { admin } = await backEnd();
  const app = renderApp('/system/role', admin);
  const lastBox = async () => (await drawer('Permissions of Staff')).getAllByRole('checkbox').at(-1);
  await choose(app.user, 'More for Staff', 'Permissions');
  await app.user.click(await lastBox());

  await lockAndUnlock(app);
  expect(await lastBox()).toBeChecked();
});

test('a device’s new name comes back, and keys pressed after the PIN neither replace nor save it', async () => {
  const stage = await backEnd();
  await sharedTablet(stage, 'Yard');
  let app = renderApp('/system/device?kind=shared', stage.admin);
  const name = async () => (await drawer('Rename Yard')).getByRole('textbox', { name: /Name/ });
  await choose(app.user, 'More for Yard', 'Rename');
  await retype(app.user, await name(), 'Gate');

  app = await lockAndUnlock(app);
  await waitFor(() => expect(screen.getByRole('dialog', { name: 'Rename Yard' })).toHaveFocus());
  await app.user.keyboard('7{Enter}');
  expect(await name()).toHaveValue('Gate');
});

test('half a chat message comes back, and an Enter after the PIN does not send it', async () => {
  const { admin } = await backEnd();
  let app = renderApp('/chat', admin);
  const box = () => screen.findByRole('textbox', { name: 'Message' });
  await retype(app.user, await box(), 'Half a thou');

  app = await lockAndUnlock(app);
  const restored = await box();
  await app.user.keyboard('{Enter}');
  expect(restored).toHaveValue('Half a thou');
});

test('a step’s reason and a comment come back', async () => {
  const { admin, kim, report, step, stored } = await fieldWork();
  const id = await report('Leaning', { done: 'Propped' });
  await step(kim, id, 'finish');
  let app = renderApp(`/records/repairs/${id}`, admin);
  // The page is drawn again when its row comes from the device, and no longer from the server.
  await expectListsStored();
  await retype(app.user, await screen.findByLabelText('Add a comment'), 'Half a thou');
  await press(app.user, 'Return');
  await retype(app.user, (await drawer('Return: Leaning')).getByLabelText('Reason'), 'Still leaning');

  app = await lockAndUnlock(app);
  await press(app.user, 'Return', await drawer('Return: Leaning'));
  await expectNoDialog();
  expect((await stored(id)).lastStep.reason).toBe('Still leaning');
  expect(await screen.findByLabelText('Add a comment')).toHaveValue('Half a thou');
});

test('an import keeps its file, and a sheet its passwords, of which a lock lets no more be set', async () => {
  const { server, admin } = await backEnd();
  let app = renderApp('/system/user', admin);
  const dialog = await openImport(app.user);
  const role = 'Administrator';
  chooseCsv(dialog, 'Username,Name,Department,Roles', `ann,Ann,HQ,${role}`, `bob,Bob,HQ,${role}`);
  await expectPreview(dialog, 2, 0, 0, 0);

  app = await lockAndUnlock(app);
  await confirmImport(app.user, await drawer(/^Import /));
  app = await lockAndUnlock(app);
  await press(app.user, /passwords/, await drawer(/^Import /));
  const { arrived, release } = holdBack('/user/:id/password/reset');
  await press(app.user, /^Issue/, await drawer('Temporary passwords'));
  await arrived;

  app = await lockAndUnlock(app, release);
  const [, password] = /"password":"(.+?)"/.exec(app.stored);
  expect((await drawer('Temporary passwords')).getAllByText(password)).not.toEqual([]);
  const states = async () => (await admin.must(userApi.page, { query: { passwordState: 'none' } })).list;
  await waitFor(async () => expect(await states()).toMatchObject([{ username: 'bob' }]));
  await server.signIn('ann', password);
  expect(await states()).toHaveLength(1);
});
