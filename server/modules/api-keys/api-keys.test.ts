import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { apiKeyApi } from '#contract/api-keys';
import { binApi } from '#contract/bin';
import { logApi } from '#contract/logs';
import { roleApi, dataScopes } from '#contract/roles';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { endpoints } from '../../../tests/support/endpoints/all';
import { exampleOf } from '../../../tests/support/endpoints/examples';
import { designType, faultReports } from '../../../tests/support/record-types';
import { scene } from '../../../tests/support/server-scene';
import { minute } from '../../clock';

const keyPerms = ['sys:api-key:query', 'sys:api-key:add'];

async function keyOf({ server }, maker, roleId, more = {}) {
  const made = await maker.must(apiKeyApi.create, { body: { name: 'Payroll', roleId, ...more } });
  const call = (endpoint, input?, options?) => server.call(endpoint, input, { token: made.key, ...options });
  const listed = async (reader = maker) =>
    (await reader.must(apiKeyApi.page)).list.find(({ id }) => id === made.id);
  return { ...made, call, listed };
}

/** Kim, of North, has made a key whose role has these permissions over this scope. She holds them too. */
async function withKey(permsOf, dataScope = dataScopes.everything) {
  const stage = await scene();
  const faults = await designType(stage.admin, faultReports);
  const [perms, north] = [permsOf(faults), await stage.newDepartment('North')];
  const kim = await stage.signedIn({ username: 'kim', perms: [...keyPerms, ...perms], deptId: north });
  const roleId = await stage.newRole('script', { dataScope });
  await stage.server.setPerms(roleId, perms);
  return { ...stage, faults, north, kim, roleId, key: await keyOf(stage, kim, roleId) };
}

test('a key works until it is revoked, and is stored nowhere', async () => {
  const stage = await scene();
  const { admin, server } = stage;
  const once = [
    { body: { name: 'Payroll', roleId: stage.roles.administrator } },
    { headers: { [writeHeaders.key]: 'once' } },
  ];
  const { id, key } = await admin.must(apiKeyApi.create, ...once);
  const read = () => server.call(userApi.page, {}, { token: key });
  expect((await read()).status).toBe(200);
  expect(await admin.call(apiKeyApi.create, ...once)).toMatchObject({ status: 410, data: null });
  expect((await admin.must(apiKeyApi.page)).list).toMatchObject([
    { id, ending: key.slice(-4), state: 'active' },
  ]);
  for (const table of ['apiKeys', 'auditLog', 'receipts'])
    expect(JSON.stringify(await server.db.selectFrom(table).selectAll().execute())).not.toContain(
      key.slice(10, 40),
    );

  await admin.must(apiKeyApi.revoke, { params: { id } });
  expect(await read()).toMatchObject({ status: 401, msg: 'This API key does not exist, or was revoked' });
  expect((await admin.must(apiKeyApi.page)).total).toBe(0);
  const { list } = await admin.must(logApi.page, { query: { recordId: id } });
  expect(list.map(({ content }) => content)).toEqual(['Revoke API key Payroll', 'Make API key Payroll']);
});

test('notes its last use once a minute, and expires', async () => {
  const stage = await scene();
  const { admin, roles, server } = stage;
  const inMinutes = (count) => new Date(server.clock.now() + count * minute).toISOString();
  const past = await admin.call(apiKeyApi.create, {
    body: { name: 'Old', roleId: roles.staff, expiresAt: inMinutes(-1) },
  });
  expect(past.data.fields).toEqual({ expiresAt: 'Choose a time in the future' });

  const key = await keyOf(stage, admin, roles.staff, { expiresAt: inMinutes(5) });
  const uses = [(await key.listed()).lastUsedAt];
  for (const wait of [0, minute / 2, minute]) {
    server.clock.advance(wait);
    await key.call(accountApi.me);
    uses.push((await key.listed()).lastUsedAt);
  }
  expect(uses.map((use) => uses.indexOf(use))).toEqual([0, 1, 1, 3]);

  server.clock.advance(4 * minute);
  expect(await key.call(accountApi.me)).toMatchObject({ status: 401, msg: 'This API key has expired' });
  expect((await key.listed()).state).toBe('expired');
});

test('even with ROOT, a key is refused exactly the calls that are for people, and no call fails', async () => {
  const stage = await scene();
  const key = await keyOf(stage, stage.admin, stage.roles.root);
  const forPeople =
    /^(accountApi\.changePassword|userApi\.resetPassword|menuApi\.routes|logApi\.noteExport|(profile|twoFactor|receipt|session|myNotice|chat|device|deviceContact|apiKey|push|singleSignOn)Api\.)/;
  const [actual, expected] = [{}, {}];
  for (const { name, endpoint } of endpoints.filter((one) => one.endpoint.access !== 'public')) {
    const isImportReport = /FileApi\.(progress|rejected)/.test(name);
    const input = await exampleOf(name, stage, /^(attachment|image)Api/.test(name) ? key.id : undefined);
    actual[name] = (await key.call(endpoint, input, { headers: { [writeHeaders.key]: name } })).status;
    // Those imports were its maker's.
    expected[name] = forPeople.test(name) ? 403 : isImportReport ? 404 : 200;
  }
  expect(actual).toEqual(expected);
});

test('is made only with a role that its maker may grant, and shrinks with their rights', async () => {
  const { admin, server, roles, kim, key, roleId } = await withKey(() => [
    'sys:user:query',
    'sys:dept:query',
  ]);
  for (const stronger of [roles.root, roles.administrator]) {
    const answer = await kim.call(apiKeyApi.create, { body: { name: 'More', roleId: stronger } });
    expect(answer).toMatchObject({ status: 403, data: { fields: { roleId: expect.any(String) } } });
  }

  await server.setPerms(roleId, ['sys:user:query', 'sys:dept:query', 'sys:log:query']);
  await server.setPerms(kim.roleId, [...keyPerms, 'sys:user:query']);
  await admin.must(roleApi.update, {
    params: { id: kim.roleId },
    body: { dataScope: dataScopes.department },
  });
  expect((await key.call(accountApi.me)).data).toMatchObject({
    perms: ['sys:user:query'],
    dataScope: dataScopes.department,
  });
  expect((await key.call(userApi.page)).data.list).toMatchObject([{ username: 'kim' }]);
  expect((await key.listed()).state).toBe('limited');
});

test('rests while its role or maker is disabled, holds on to its role, and ends with its maker', async () => {
  const { admin, kim, key, roleId } = await withKey(() => []);
  for (const [endpoint, id, state] of [
    [roleApi.setStatus, roleId, 'role-disabled'],
    [userApi.setStatus, kim.id, 'maker-disabled'],
  ]) {
    await admin.must(endpoint, { params: { id }, query: { status: 0 } });
    expect([(await key.call(accountApi.me)).status, (await key.listed(admin)).state]).toEqual([401, state]);
    await admin.must(endpoint, { params: { id }, query: { status: 1 } });
    expect((await key.call(accountApi.me)).status).toBe(200);
  }
  const deleteRole = () => admin.call(roleApi.remove, { params: { ids: roleId } });
  expect((await deleteRole()).msg).toBe('script is the role of 1 API key. Revoke it first');

  await admin.must(userApi.remove, { params: { ids: kim.id } });
  await admin.must(binApi.restore, { params: { id: kim.id } });
  expect((await key.call(accountApi.me)).status).toBe(401);
  expect((await deleteRole()).status).toBe(200);
});

test('owns what it creates, in its maker’s department, and is named as its author after it is revoked', async () => {
  const stage = await withKey((type) => ['query', 'add'].map(type.permission), dataScopes.self);
  const { faults, kim, key, north } = stage;
  const once = { headers: { [writeHeaders.key]: 'the same' } };
  await kim.must(faults.api.create, { body: { title: 'By hand' } }, once);
  const create = () => key.call(faults.api.create, { body: { title: 'By script' } }, once);
  expect(await create()).toEqual(await create());
  const { rows } = (await key.call(faults.api.sync)).data;
  expect(rows).toMatchObject([{ title: 'By script', createBy: key.id, deptId: north }]);

  await kim.must(apiKeyApi.revoke, { params: { id: key.id } });
  const { names } = await kim.must(faults.api.timeline, { params: { id: rows[0].id } });
  expect(names[key.id]).toBe('Payroll (API)');
  const perms = ['sys:log:query', faults.permission('query')];
  const lead = await stage.signedIn({
    username: 'lead',
    perms,
    deptId: north,
    dataScope: dataScopes.department,
  });
  const { list } = await lead.must(logApi.page, { query: { operator: 'payroll' } });
  expect(list).toMatchObject([{ operator: 'Payroll (API)', username: 'key:kim' }]);
});

test('is no way round the rules against acting on oneself', async () => {
  const stage = await scene();
  const { admin, roles } = stage;
  const steps = faultReports.workflow.steps.map((step) => ({ ...step, notAuthor: step.id === 'finish' }));
  const { api } = await designType(admin, { ...faultReports, workflow: { ...faultReports.workflow, steps } });
  const key = await keyOf(stage, admin, roles.root);
  const { userId } = await admin.must(accountApi.me);
  for (const [author, approver] of [
    [key, admin],
    [admin, key],
  ]) {
    const { id } = (await author.call(api.create, { body: { title: 'Pump' } })).data;
    const answer = await approver.call(api.step, { params: { id, step: 'finish' }, body: {} });
    expect(answer.msg).toMatch(/someone other than its author/);
  }
  expect((await key.call(userApi.remove, { params: { ids: userId } })).status).toBe(400);
  expect((await key.call(userApi.setStatus, { params: { id: userId }, query: { status: 0 } })).status).toBe(
    400,
  );
  expect(
    (await key.call(userApi.update, { params: { id: userId }, body: { email: 'a@example.com' } })).status,
  ).toBe(403);
});

test('is seen and revoked by those who may manage its maker', async () => {
  const stage = await withKey(() => ['sys:user:query']);
  const { key, north } = stage;
  const all = [...keyPerms, 'sys:api-key:delete', 'sys:user:query'];
  const outcomes = {};
  for (const user of [
    { username: 'elsewhere', perms: all, dataScope: dataScopes.department },
    { username: 'weaker', perms: all, deptId: north, dataScope: dataScopes.department },
    { username: 'maker', perms: [...keyPerms, 'sys:user:query'] },
    { username: 'manager', perms: all },
  ]) {
    const caller = await stage.signedIn(user);
    const seen = await key.listed(caller);
    outcomes[user.username] = [
      seen?.stronger,
      (await caller.call(apiKeyApi.revoke, { params: { id: key.id } })).status,
    ];
  }
  expect(outcomes).toEqual({
    elsewhere: [undefined, 403],
    weaker: [true, 403],
    maker: [false, 403],
    manager: [false, 200],
  });
});

test('has an allowance of requests apart from its maker’s', async () => {
  const stage = await scene({ requestsPerMinute: 10 });
  const key = await keyOf(stage, stage.admin, stage.roles.staff);
  const answers = await Promise.all(Array.from({ length: 12 }, () => key.call(accountApi.me)));
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(2);
  expect((await stage.admin.call(accountApi.me)).status).toBe(200);
});
