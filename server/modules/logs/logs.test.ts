import { expect, test } from 'vitest';
import { authApi } from '#contract/auth';
import { departmentApi } from '#contract/departments';
import { logApi } from '#contract/logs';
import { dataScopes, roleApi } from '#contract/roles';
import { sessionApi } from '#contract/sessions';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { endpoints } from '../../../tests/support/endpoints/all';
import { exampleOf } from '../../../tests/support/endpoints/examples';
import { scene } from '../../../tests/support/server-scene';
import { listenTo } from '../../../tests/support/server-socket';
import { day } from '../../clock';

const chinese = { headers: { 'accept-language': 'zh-CN' } };
const firefox = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:128.0) Gecko/20100101 Firefox/128.0';
const contents = async (reader, query) =>
  (await reader.must(logApi.page, { query })).list.map(({ content }) => content);

test("an edit shows who, where from and each changed field by name, in the reader's language", async () => {
  const { admin, newUser, newDepartment } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const id = await newUser('kim', { deptId: north });
  await admin.must(
    userApi.update,
    { params: { id }, body: { deptId: south, status: 0 } },
    { address: '192.0.2.7', headers: { 'user-agent': firefox } },
  );
  await admin.must(departmentApi.remove, { params: { ids: north } });
  const params = { id: (await admin.must(logApi.page, { query: { recordId: id } })).list[0].id };

  expect(await admin.must(logApi.entry, { params })).toMatchObject({
    content: 'Edit user kim',
    username: 'admin',
    ip: '192.0.2.7',
    browser: 'Firefox 128',
    os: 'Windows',
    outcome: 'success',
    madeAt: null,
    changes: [
      { label: 'Status', before: 'Active', after: 'Disabled' },
      { label: 'Department', before: 'North', after: 'South' },
    ],
  });
  expect(await admin.must(logApi.entry, { params }, chinese)).toMatchObject({
    content: '编辑用户“kim”',
    module: '用户',
    changes: [{ label: '状态', before: '启用', after: '停用' }, { label: '部门' }],
  });
});

test('refused sign-ins and writes are logged with their reason, and without any password', async () => {
  const { server, admin, newUser, signedIn } = await scene();
  const id = await newUser('kim');
  const nobody = await signedIn({ username: 'nobody' });
  await server.call(authApi.login, { body: { username: 'admin', password: 'secret guess one' } });
  await server.call(authApi.login, { body: { username: 'secret typed as a name', password: 'x' } });
  await admin.must(userApi.resetPassword, { params: { id }, query: { password: 'secret in the query' } });
  await nobody.call(userApi.remove, { params: { ids: id } });

  const { list } = await admin.must(logApi.page, { query: { outcome: 'failure' } });
  expect(list).toMatchObject([
    {
      username: 'nobody',
      content: expect.stringContaining('Delete user'),
      reason: expect.stringContaining('permission'),
    },
    { username: '', content: 'Sign in' },
    { username: 'admin', content: 'Sign in', reason: expect.stringContaining('password') },
  ]);
  expect(JSON.stringify(await server.db.selectFrom('auditLog').selectAll().execute())).not.toContain(
    'secret',
  );
});

test('a change that waited on a device shows when it was made', async () => {
  const { admin, newUser } = await scene();
  const id = await newUser('kim');
  const madeAt = new Date(Date.now() - 2 * day).toISOString();
  await admin.must(
    userApi.update,
    { params: { id }, body: { nickname: 'Kim' } },
    { headers: { [writeHeaders.madeAt]: madeAt } },
  );
  expect((await admin.must(logApi.page)).list[0].madeAt).toBe(madeAt);
});

test('filters by text, operator, module, record and day', async () => {
  const { admin, signedIn, newUser, newDepartment } = await scene();
  const id = await newUser('kim', { mobile: '13800000001' });
  await newDepartment('Depot');
  const editor = await signedIn({ username: 'editor', perms: ['sys:user:edit', 'sys:user:reset-password'] });
  await editor.must(userApi.update, { params: { id }, body: { email: 'Kim@Example.com' } });
  const dayAt = (offset) => new Date(Date.now() + offset * day).toISOString().slice(0, 10);

  expect(await contents(admin, { keywords: 'KIM@example' })).toEqual(['Edit user kim']);
  expect(await contents(admin, { keywords: '%' })).toEqual([]);
  expect(await contents(admin, { operator: 'EDITOR' })).toEqual(['Edit user kim', 'Sign in']);
  expect(await contents(admin, { module: 'departments' })).toEqual(['Add department Depot']);
  expect(await contents(admin, { recordId: id })).toEqual(['Edit user kim', 'Add user kim']);
  expect(await contents(admin, { createTime: [dayAt(-1), ''], tz: 'UTC' })).toHaveLength(5);
  expect(await contents(admin, { createTime: ['', dayAt(-2)], tz: 'UTC' })).toEqual([]);
});

test('a department manager reads only what concerns their scope', async () => {
  const { signedIn, newUser, newDepartment, newConfig } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  await newUser('nora', { deptId: north });
  await newUser('sue', { deptId: south });
  await newConfig('depot.hour');
  await signedIn({ username: 'southerner', deptId: south });
  const dataScope = dataScopes.departmentAndBelow;
  const manager = await signedIn({ username: 'manager', perms: ['sys:log:query'], deptId: north, dataScope });

  expect(await contents(manager)).toEqual(['Sign in', 'Add user nora', 'Add department North']);
});

test('every write is worded in both languages, down to its fields', async () => {
  const stage = await scene();
  const writes = endpoints.filter(
    ({ endpoint }) => endpoint.method !== 'GET' && endpoint.access !== 'public',
  );
  for (const { name, endpoint } of writes.filter((write) => !write.name.startsWith('accountApi')))
    await stage.admin.must(endpoint, await exampleOf(name, stage));

  for (const params of await stage.server.db.selectFrom('auditLog').select('id').execute()) {
    const { content, module, changes } = await stage.admin.must(logApi.entry, { params }, chinese);
    for (const text of [content, module, ...changes.map(({ label }) => label)])
      expect(text).toMatch(/^\p{Script=Han}/u);
  }
});

test('any part of a heading finds its entry, and a username finds what others did to that user', async () => {
  const { admin, newDepartment, newUser } = await scene();
  await newDepartment('North');
  const params = { id: await newUser('klee', { nickname: 'Kim Lee' }) };
  await newUser('zw', { nickname: '张伟', email: 'wei@example.com' });
  await admin.must(userApi.resetPassword, { params, body: { password: 'a long enough password' } });
  await admin.must(userApi.remove, { params: { ids: params.id } });
  const [added, reset, deleted] = ['Add', 'Set the password of', 'Delete'].map(
    (verb) => `${verb} user Kim Lee (klee)`,
  );

  const found = {
    'sign in': ['Sign in'],
    新增部门: ['Add department North'],
    'add user': ['Add user 张伟 (zw)', added],
    '(klee)': [deleted, reset, added],
    KLEE: [deleted, reset, added],
    'Kim Lee (klee)': [deleted, reset, added],
    [deleted]: [deleted],
    'password of user kim': [reset],
    'department nor': ['Add department North'],
    'add user north': [],
    '重置用户“Kim Lee（klee）”的密码': [reset],
    新增用户张伟: ['Add user 张伟 (zw)'],
    '<wei@example.com>': ['Add user 张伟 (zw)'],
  };
  for (const [keywords, headings] of Object.entries(found))
    expect(await contents(admin, { keywords }), keywords).toEqual(headings);
});

test('a change of permissions says which were granted and which removed', async () => {
  const { server, admin, newRole } = await scene();
  const params = { id: await newRole('Crew') };
  const pageOf = async (perm) =>
    (await server.db.selectFrom('menus').select('id').where('perm', '=', perm).executeTakeFirst()).id;
  const [config, logs] = [await pageOf('sys:config:query'), await pageOf('sys:log:query')];
  for (const body of [[config], [logs], []]) await admin.must(roleApi.grant, { params, body });

  const { list } = await admin.must(logApi.page, { query: { recordId: params.id } });
  expect(list.map(({ content }) => content)).toEqual([
    'Remove permissions from role Crew',
    'Change the permissions of role Crew',
    'Grant permissions to role Crew',
    'Add role Crew',
  ]);
  expect((await admin.must(logApi.entry, { params: { id: list[1].id } })).changes).toMatchObject([
    { label: 'Permissions granted', after: 'Logs' },
    { label: 'Permissions removed', before: 'Config' },
  ]);
  expect(await contents(admin, { keywords: 'grant permissions to role cr' })).toEqual([list[2].content]);
});

test('deleting a user or a department changes nothing about who reads their history', async () => {
  const { admin, roles, signedIn, newUser, newDepartment } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const yard = await newDepartment('Yard', north);
  const nora = await signedIn({ username: 'nora', deptId: yard });
  const [session] = await nora.must(sessionApi.mine);
  await admin.must(sessionApi.end, { params: { id: session.id } });
  const others = [
    await newUser('sue', { deptId: south }),
    await newUser('rex', { deptId: north, roleIds: [roles.root] }),
  ];
  const perms = ['sys:log:query'];
  const manager = await signedIn({
    username: 'manager',
    perms,
    deptId: north,
    dataScope: dataScopes.departmentAndBelow,
  });
  const auditor = await signedIn({ username: 'auditor', perms });
  const before = await contents(manager);
  expect(before).toContain('End a session of nora');

  await admin.must(userApi.remove, { params: { ids: [nora.id, ...others].join() } });
  await admin.must(departmentApi.remove, { params: { ids: `${yard},${south}` } });
  expect(await contents(manager)).toEqual(['Delete department Yard', 'Delete user nora', ...before]);
  expect(await contents(auditor, { keywords: 'rex' })).toEqual([]);
});

test('only those who may read the log hear that it has grown', async () => {
  const { server, admin, signedIn, newDepartment } = await scene();
  const url = await server.listen();
  const staff = await listenTo(url, (await signedIn({ username: 'staff' })).accessToken, '/topic/log');
  const reader = await listenTo(url, admin.accessToken, '/topic/log');
  await newDepartment('North');

  await expect.poll(() => reader.heard('/topic/log')).toContainEqual({});
  await staff.flush();
  expect(staff.heard('/topic/log')).toEqual([]);
});
