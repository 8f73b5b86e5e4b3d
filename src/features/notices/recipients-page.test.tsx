import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { departmentApi } from '#contract/departments';
import { noticeApi, targets } from '#contract/notices';
import { userApi } from '#contract/users';
import { device, snapshots } from '@/offline/device';
import { shownPagesIn } from '@/offline/lists/shown-pages';
import { recordRequests } from '../../../tests/msw/network';
import { backEnd, drawer, renderApp, retype } from '../../../tests/support/console';
import { emptyListMemory, expectListsStored, goOffline } from '../../../tests/support/console-offline';

const writing = ['sys:notice:query', 'sys:notice:add', 'sys:notice:edit'];

/** A draft for Ana, who works in one of two departments named Sales. */
async function office(perms) {
  const stage = await backEnd();
  const { admin, newDepartment, newUser } = stage;
  const sales = async (region) => {
    const body = { name: 'Sales', code: `${region}-S`, parentId: await newDepartment(region) };
    return (await admin.must(departmentApi.create, { body })).id;
  };
  const ana = await newUser('ana', { nickname: 'Ana', deptId: await sales('North') });
  const zhang = await newUser('w.z', { nickname: '张伟', deptId: await sales('South') });
  const notice = await stage.newNotice('Gate', { targetType: targets.chosen, targetUserIds: [ana] });
  return { ...stage, ana, zhang, notice, kim: await stage.signedIn({ username: 'kim', perms }) };
}

async function openDraft(user) {
  await user.click(await screen.findByRole('button', { name: 'Edit Gate' }));
  const form = await drawer('Edit notice');
  const picker = form.getByRole('combobox', { name: 'Chosen users' });
  async function expectFound(typed, options) {
    await retype(user, picker, typed);
    await waitFor(() => expect(form.queryAllByRole('option').map((one) => one.textContent)).toEqual(options));
  }
  return { form, picker, expectFound };
}

const optionLists = () => device.getState().resources.filter((one) => /people|options/.test(one));

test.for([
  ['only reads notices', ['sys:notice:query'], []],
  ['writes them', writing, ['department-options', 'people']],
  ['also lists users', [...writing, 'sys:user:query'], ['department-options']],
  ['also lists departments', [...writing, 'sys:user:query', 'sys:dept:query'], []],
])('the options that a device keeps for someone who %s', async ([, perms, lists]) => {
  const { signedIn } = await backEnd();
  renderApp('/profile', await signedIn({ username: 'kim', perms }));
  await expectListsStored();
  expect(optionLists()).toEqual(lists);
});

test.for([
  ['may not list users', writing],
  ['may', [...writing, 'sys:user:query']],
])('offline, someone who %s finds people by name, pinyin and department', async ([, perms]) => {
  const { kim, newUser } = await office(perms);
  await newUser('gone', { nickname: 'Zhang Gone', status: 0 });
  const { user } = renderApp('/system/notice', kim);
  await goOffline();
  const { form, expectFound } = await openDraft(user);

  for (const typed of ['zhang', '伟', 'W.Z', 'sales']) await expectFound(typed, ['张伟w.z · South / Sales']);
  await user.keyboard('{Enter}');
  await form.findByRole('button', { name: 'Remove 张伟 (w.z · South / Sales)' });
  await expectFound('zhang', []);
});

test('edits of users and departments arrive by sync, without the options being fetched', async () => {
  const { admin, kim, ana, zhang, newDepartment } = await office(writing);
  const { user } = renderApp('/system/notice', kim);
  await expectListsStored();
  const { lines } = recordRequests();
  const { form, expectFound } = await openDraft(user);
  await form.findByRole('button', { name: 'Remove Ana (ana · North / Sales)' });

  const body = { nickname: 'Wei', deptId: await newDepartment('Depot') };
  await admin.must(userApi.update, { params: { id: zhang }, body });
  await expectFound('wei', ['Weiw.z · Depot']);
  await admin.must(userApi.update, { params: { id: ana }, body: { status: 0 } });
  await form.findByRole('button', { name: 'Remove No longer listed' });
  expect(lines().filter((line) => /(user|dept)(\/|%2F)options/.test(line))).toEqual([]);
});

test('of many recipients a few are drawn, and the keyboard removes any without losing its place', async () => {
  const { server, admin, notice } = await office([]);
  const targetUserIds = await server.addUsers(150, (number) => ({ status: Number(number < 150) }));
  await admin.must(noticeApi.update, { params: { id: notice }, body: { targetUserIds } });
  const { user } = renderApp('/system/notice', admin);
  await expectListsStored();
  const { form } = await openDraft(user);
  const list = within(form.getByRole('list', { name: '150 users' }));
  expect(list.getAllByRole('button').length).toBeLessThan(20);

  await user.click(await list.findByRole('button', { name: /^Remove User 00001/ }));
  list.getAllByRole('button')[0].focus();
  await user.keyboard('{End}');
  expect(document.activeElement).toHaveAccessibleName('Remove User 00150 (user00150 · HQ · Disabled)');
  await user.keyboard('{Enter}');
  expect(document.activeElement).toHaveAccessibleName('Remove User 00149 (user00149 · HQ)');
  expect(form.getByRole('list', { name: '148 users' })).toBeVisible();
});

test('while a large list is being read, the picker offers the people that it opened with last time', async () => {
  const { server, signedIn } = await backEnd();
  await server.addUsers(600);
  const { user } = renderApp('/system/notice', await signedIn({ username: 'kim', perms: writing }));
  await expectListsStored();
  async function addNotice() {
    await user.click((await screen.findAllByRole('button', { name: 'Add notice' }))[0]);
    return drawer('Add notice');
  }
  // The form reads the list ahead, before anyone has asked for the picker.
  const first = await addNotice();
  await waitFor(async () => expect(await snapshots.read('people', shownPagesIn)).toHaveLength(1));
  await user.click(first.getByRole('button', { name: 'Cancel' }));
  await waitFor(() => expect(screen.queryByRole('dialog')).toBeNull());

  const letRead = emptyListMemory();
  const form = await addNotice();
  const offered = () => form.queryAllByRole('option').map((one) => one.textContent.slice(0, 10));
  await user.click(form.getByRole('radio', { name: 'Departments, roles or users' }));
  await retype(user, form.getByRole('combobox', { name: 'Chosen users' }), '77');
  await waitFor(() => expect(offered()).toEqual(['User 00077', 'User 00177']));
  expect(form.getByRole('listbox')).toHaveTextContent(/Loading$/);

  letRead();
  await waitFor(() => expect(offered().at(-1)).toBe('User 00577'));
  expect(form.getByRole('listbox')).not.toHaveTextContent('Loading');
});
