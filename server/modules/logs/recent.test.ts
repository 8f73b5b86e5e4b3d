import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { logApi } from '#contract/logs';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { dataScopes } from '#contract/roles';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';

const told = async (reader, options) =>
  (await reader.must(logApi.recent, {}, options)).map(({ content }) => content);

test('recent activity tells the last eight management changes, and nothing else', async () => {
  const { server, admin, newUser, newNotice, newImage, newDepartment } = await scene();
  await newDepartment('Ninth');
  const params = { id: await newUser('kim') };
  await admin.must(userApi.update, { params, body: { nickname: 'Kim $& Co' } });
  await admin.must(userApi.setStatus, { params, query: { status: 0 } });
  await admin.must(userApi.resetPassword, { params, body: { password: 'a password for Kim' } });
  const notice = { params: { id: await newNotice('Outage') } };
  await admin.must(noticeApi.publish, notice);
  await admin.must(myNoticeApi.markAllRead);
  await admin.must(noticeApi.revoke, notice);
  const file = new File(['Username,Name,Roles,Department\nana,Ana,STAFF,HQ\nbo,Bo,STAFF,HQ\n'], 'users.csv');
  await admin.must(userFileApi.import, { file, query: { dryRun: true } });
  await admin.must(userFileApi.import, { file });

  await admin.must(userApi.update, { params, body: { nickname: 'Kim $& Co' } });
  await admin.call(userApi.update, { params, body: { username: 'admin' } });
  await newImage();
  await server.signIn();
  const body = { oldPassword: server.adminPassword, newPassword: 'another long password' };
  await admin.must(accountApi.changePassword, { body });

  expect(await told(admin)).toEqual([
    'Imported users: 2 added, 0 updated',
    'Revoked notice Outage',
    'Published notice Outage',
    'Added notice Outage',
    'Set the password of user Kim $& Co (kim)',
    'Disabled user Kim $& Co (kim)',
    'Edited user Kim $& Co (kim)',
    'Added user kim',
  ]);
  expect(await told(admin, { headers: { 'accept-language': 'zh-CN' } })).toContain('发布了通知“Outage”');
});

test("it keeps to the reader's data scope", async () => {
  const { newDepartment, newUser, signedIn } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  await newUser('near', { deptId: north });
  await newUser('far', { deptId: south });
  const manager = await signedIn({
    username: 'manager',
    perms: ['sys:log:query'],
    deptId: north,
    dataScope: dataScopes.department,
  });

  expect(await told(manager)).toEqual(['Added user near', 'Added department North']);
});
