import { screen, waitFor, within } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { departmentApi } from '#contract/departments';
import { dictionaryApi } from '#contract/dictionaries';
import { itemApi } from '#contract/dictionary-items';
import { noticeApi } from '#contract/notices';
import { dataScopes } from '#contract/roles';
import { userApi } from '#contract/users';
import { credentials } from '@/api/client';
import { departments } from '@/features/departments/queries';
import { notices } from '@/features/notices/queries';
import { draftFrom, draftOf } from '@/manage/collection';
import { queueEach } from '@/manage/saving/queueing';
import { save } from '@/manage/saving/write';
import { device, syncer } from '@/offline/device';
import { restartSession } from '@/sync/lifecycle';
import { api, network } from '../../../tests/msw/network';
import {
  answer,
  backEnd,
  choose,
  drawer,
  heading,
  renderApp,
  rowNames,
} from '../../../tests/support/console';
import { expectPill, office, openSyncPanel } from '../../../tests/support/console-device';
import { expectOutboxEmpty, fillForm, goOffline, goOnline } from '../../../tests/support/console-offline';

const panelOf = async (user) => within(await openSyncPanel(user));

const rename = (user, from, Name) => fillForm(user, `Edit ${from}`, 'Edit department', { Name });

describe('an item of a dictionary whose code a colleague has taken meanwhile', () => {
  async function twoTools() {
    const stage = await backEnd();
    const { user } = renderApp('/system/dict', stage.admin);
    await goOffline();
    await fillForm(user, 'Add dictionary', 'Add dictionary', { Name: 'My tools', Code: 'tools' });
    await user.click(await screen.findByRole('link', { name: 'My tools' }));
    await fillForm(user, 'Add item', 'Add item', { Label: 'Hammer', Value: 'hammer' });
    await stage.newDictionary('tools');
    await stage.newItem('tools', 'saw');
    goOnline(stage.server);
    await expectPill('1 needs you');
    const values = async (code) =>
      (await stage.admin.must(itemApi.terms, { params: { code } })).map(({ value }) => value);
    return { ...stage, user, values, panel: await panelOf(user) };
  }

  test('follows its own dictionary to a new code', async () => {
    const { user, values } = await twoTools();
    await fillForm(user, 'Fix', 'Add dictionary', { Code: 'my_tools' });
    await expectOutboxEmpty();
    expect([await values('tools'), await values('my_tools')]).toEqual([['saw'], ['hammer']]);

    await user.keyboard('{Escape}');
    await screen.findByText(/^The items of my_tools/);
    expect(rowNames()).toEqual(['Hammer']);
  });

  test('is refused, and lands nowhere, if its own is discarded', async () => {
    const { user, values, panel } = await twoTools();
    await user.click(panel.getByRole('button', { name: 'Discard' }));
    await answer(user, 'Discard');
    await panel.findByText('The dictionary of this item does not exist');
    expect(await values('tools')).toEqual(['saw']);
  });
});

test('changes to items arrive after a colleague has changed the dictionary’s code', async () => {
  const { server, admin, newDictionary, newItem } = await backEnd();
  const params = { id: await newDictionary('tools') };
  await newItem('tools', 'saw');
  const { user } = renderApp('/system/dict-item?dictCode=tools', admin);
  await goOffline();
  await fillForm(user, 'Edit saw', 'Edit item', { Label: 'Hand saw' });
  await admin.must(dictionaryApi.update, { params, body: { dictCode: 'kit' } });
  goOnline(server);

  await expectOutboxEmpty();
  expect(await admin.must(itemApi.terms, { params: { code: 'kit' } })).toMatchObject([{ label: 'Hand saw' }]);
});

test('enabling several rows leaves a colleague’s disable of an active one standing', async () => {
  const { server, admin, newUser } = await backEnd();
  const ids = [await newUser('ana'), await newUser('bo', { status: 0 })];
  const { user } = renderApp('/system/user', admin);
  await goOffline();
  for (const name of ['ana', 'bo']) await user.click(await screen.findByLabelText(`Select ${name}`));
  await user.click(screen.getByRole('button', { name: 'Enable' }));
  await answer(user, 'Enable');
  await expectPill('Offline · 1 unsent');
  await admin.must(userApi.setStatus, { params: { id: ids[0] }, query: { status: 0 } });
  goOnline(server);

  await expectOutboxEmpty();
  const forms = await Promise.all(ids.map((id) => admin.must(userApi.form, { params: { id } })));
  expect(forms.map(({ status }) => status)).toEqual([0, 1]);
});

test('two edits have one card, which names the colleague, follows their next edit and preselects no side', async () => {
  const { server, admin, newDepartment } = await backEnd();
  const params = { id: await newDepartment('North') };
  const { user } = renderApp('/system/dept', admin);
  await goOffline();
  await rename(user, 'North', 'Nord');
  await rename(user, 'Nord', 'North depot');
  const panel = await panelOf(user);
  const waiting = within(panel.getByRole('region', { name: 'Waiting' }));
  expect(waiting.getByRole('listitem')).toHaveTextContent(/North → Nord.*Then.*Nord → North depot/);

  await admin.must(departmentApi.update, { params, body: { name: 'Northern' } });
  goOnline(server);
  await panel.findByRole('radio', { name: 'Theirs Northern' });
  await panel.findByText(/^Changed by Admin, /);
  await admin.must(departmentApi.update, { params, body: { name: 'Far north' } });
  await panel.findByRole('radio', { name: 'Theirs Far north' });

  expect(panel.queryByRole('radio', { checked: true })).toBeNull();
  await user.click(panel.getByRole('button', { name: 'Apply' }));
  await panel.findByText('Choose yours or theirs for each field first.');
  await user.click(panel.getByRole('radio', { name: 'Yours North depot' }));
  await user.click(panel.getByRole('button', { name: 'Apply' }));
  await expectOutboxEmpty();
  expect(await admin.must(departmentApi.form, { params })).toMatchObject({ name: 'North depot' });
});

test('a fix that is saved a second time adds nothing, and a different one edits the record', async () => {
  const { server, admin, newDepartment } = await backEnd();
  const { user } = renderApp('/system/dept', admin);
  await goOffline();
  await fillForm(user, 'Add department', 'Add department', { Name: 'Yard', Code: 'yard' });
  await newDepartment('yard');
  goOnline(server);
  await expectPill('1 needs you');

  const draft = draftFrom(device.getState().entries[0]);
  const fix = (fields) =>
    save(departments, { ...draft, values: { ...draft.values, code: 'yard2', ...fields } });
  for (const fields of [{}, {}, { name: 'Back yard' }]) expect(await fix(fields)).toEqual({ kind: 'saved' });
  await expectOutboxEmpty();
  expect(await admin.must(departmentApi.form, { params: draft })).toMatchObject({
    name: 'Back yard',
    code: 'yard2',
  });
});

test('with an edit in conflict, asking for its status again is not "saved", and a late "theirs" is applied', async () => {
  const { server, admin, newDepartment } = await backEnd();
  const params = { id: await newDepartment('North') };
  const first = draftOf(departments, await admin.must(departmentApi.form, { params }));
  renderApp('/system/dept', admin);
  await goOffline();
  await save(departments, { ...first, values: { ...first.values, name: 'Mine', status: 0 } });
  await admin.must(departmentApi.update, { params, body: { name: 'Theirs' } });
  goOnline(server);
  await expectPill('1 needs you');

  const draft = draftFrom(device.getState().entries[0]);
  const shown = draftOf(departments, { ...draft.values, id: draft.id });
  expect(await queueEach(syncer(), departments, [shown], () => ({ status: 0 }))).toMatchObject([
    { kind: 'parked' },
  ]);
  for (const name of ['Mine', 'Theirs'])
    await save(departments, {
      ...draft,
      values: { ...draft.values, name },
      base: { ...draft.base, name: 'Theirs' },
    });
  await expectOutboxEmpty();
  expect(await admin.must(departmentApi.form, { params })).toMatchObject({ name: 'Theirs', status: 0 });
});

test('a manager adds under their own department, and can fix a parent that is not theirs to use', async () => {
  const { server, signedIn, newDepartment } = await backEnd();
  const deptId = await newDepartment('North');
  const perms = ['sys:dept:query', 'sys:dept:add'];
  const manager = await signedIn({ username: 'mo', perms, deptId, dataScope: dataScopes.departmentAndBelow });
  const { user } = renderApp('/system/dept', manager);
  await goOffline();
  await fillForm(user, 'Add department', 'Add department', { Name: 'Yard', Code: 'yard' });
  const values = { ...departments.blank, name: 'Quay', code: 'quay' };
  await save(departments, { id: crypto.randomUUID(), values, context: {} });
  goOnline(server);

  await expectPill('1 needs you');
  expect(await manager.must(departmentApi.tree)).toMatchObject([{ children: [{ name: 'Yard' }] }]);
  await user.click(await (await panelOf(user)).findByRole('button', { name: 'Fix' }));
  const parent = (await drawer('Add department')).getByRole('combobox', { name: 'Parent department' });
  await waitFor(() => expect(parent).toBeInvalid());
});

test('a notice that a colleague published meanwhile shows as published, and can be revoked for the edit', async () => {
  const { server, admin, newNotice } = await backEnd();
  const params = { id: await newNotice('Gate 1') };
  const draft = draftOf(notices, await admin.must(noticeApi.form, { params }));
  const { user } = renderApp('/system/notice', admin);
  await goOffline();
  await save(notices, { ...draft, values: { ...draft.values, title: 'Gate 2' } });
  await admin.must(noticeApi.publish, { params });
  goOnline(server);
  await expectPill('1 needs you');

  await choose(user, 'More for Gate 1', 'Revoke');
  await answer(user, 'Revoke');
  await screen.findByRole('button', { name: 'Gate 2' });
  await user.click((await panelOf(user)).getByRole('button', { name: 'Retry' }));
  await expectOutboxEmpty();
  expect(await admin.must(noticeApi.form, { params })).toMatchObject({ title: 'Gate 2' });
});

test('signing out keeps a change that awaits its answer, and the next person is told whose it is', async () => {
  const { server, admin, newDepartment, signedIn } = await office();
  await Promise.all([newDepartment('North'), newDepartment('South')]);
  const { user } = renderApp('/system/dept', admin);
  await screen.findByLabelText('Edit South');
  network.use(http.put(api('/dept/*'), () => HttpResponse.error()));
  await rename(user, 'North', 'Nord');
  await goOffline();
  await rename(user, 'South', 'Sud');

  await choose(user, 'Account', 'Sign out');
  expect(await screen.findByRole('alertdialog')).toHaveTextContent(
    /1 change has not been sent.*1 change was sent, but no answer came/,
  );
  await answer(user, /^Discard/);
  await screen.findByRole('button', { name: 'Sign in' });
  goOnline(server);
  credentials.begin(await signedIn({ username: 'bo' }));

  await expectPill('1 unsent by others');
  const others = (await panelOf(user)).getByRole('region', { name: 'Other people’s unsent changes' });
  expect(others).toHaveTextContent('Admin: 1 change');
  expect(document.body).not.toHaveTextContent('Nord');
});

describe('a start without the server', () => {
  async function syncedWithClockWrongBy(days) {
    const { server, admin, newDepartment } = await backEnd();
    await newDepartment('North');
    vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    function moveClock(byDays) {
      vi.setSystemTime(Date.now() + byDays * 86_400_000);
      server.clock.advance(-byDays * 86_400_000);
    }
    moveClock(days);
    const { user, router } = renderApp('/system/dept', admin);
    await goOffline();
    await rename(user, 'North', 'Nord');

    async function restartAfterMoving(byDays) {
      moveClock(byDays);
      restartSession();
      await router.invalidate();
    }
    return { user, restartAfterMoving };
  }

  test('works after a clock that was 45 days slow is put right', async () => {
    const { restartAfterMoving } = await syncedWithClockWrongBy(-45);
    await restartAfterMoving(45);
    await waitFor(() => expect(rowNames()).toEqual(['HQ', expect.stringContaining('Nord')]));
  });

  test('is refused 45 days later by the clock, offers the unsent changes, and has wiped nothing', async () => {
    const { user, restartAfterMoving } = await syncedWithClockWrongBy(0);
    await restartAfterMoving(45);
    await heading('The console could not start');
    expect(screen.getByText(/has not reached the server for over 30 days/)).toBeVisible();
    await screen.findByRole('button', { name: 'Download unsent changes' });

    vi.setSystemTime(Date.now() - 45 * 86_400_000);
    await user.click(screen.getByRole('button', { name: 'Retry' }));
    await waitFor(() => expect(rowNames()).toEqual(['HQ', expect.stringContaining('Nord')]));
  });
});
