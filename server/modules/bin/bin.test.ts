import { expect, test } from 'vitest';
import { authApi } from '#contract/auth';
import { binApi } from '#contract/bin';
import { codes } from '#contract/codes';
import { logApi } from '#contract/logs';
import { dataScopes, roleApi } from '#contract/roles';
import { userApi } from '#contract/users';
import { designType, faultReports } from '../../../tests/support/record-types';
import { scene } from '../../../tests/support/server-scene';
import { day } from '../../clock';
import { removeExpired } from '../../housekeeping/schedule';

const [title, notes] = faultReports.fields;
const restoring = (who, id) => who.call(binApi.restore, { params: { id } });
const namesIn = async (who, query?) => (await who.must(binApi.page, { query })).list.map(({ name }) => name);

async function binScene() {
  const stage = await scene();
  const type = await designType(stage.admin, {
    ...faultReports,
    fields: [{ ...title, unique: true }, notes],
  });
  const { api } = type;
  async function throwAway(name, who = stage.admin) {
    const { id } = await who.must(api.create, { body: { title: name } });
    await who.must(api.remove, { params: { ids: id } });
    return id;
  }
  return { ...stage, type, api, throwAway };
}

test('a record comes back under its id and number, with its state and history, and devices get it again', async () => {
  const { admin, api } = await binScene();
  const params = await admin.must(api.create, { body: { title: '漏水', notes: 'Wet' } });
  await admin.must(api.step, { params: { ...params, step: 'finish' }, body: {} });
  const { updateTime: _changed, ...row } = await admin.must(api.get, { params });
  await admin.must(api.remove, { params: { ids: params.id } });
  const { cursor } = await admin.must(api.sync);

  expect((await admin.must(binApi.page)).list).toMatchObject([
    { name: '漏水', code: 'F-1', deletedBy: 'Admin' },
  ]);
  for (const keywords of ['loushui', 'f-1']) expect(await namesIn(admin, { keywords })).toEqual(['漏水']);
  for (let time = 0; time < 2; time++) expect((await restoring(admin, params.id)).status).toBe(200);

  expect(await admin.must(api.sync, { query: { cursor } })).toMatchObject({ rows: [row], total: 1 });
  expect((await admin.must(api.page, { query: { keywords: 'wet' } })).total).toBe(1);
  const { entries } = await admin.must(api.timeline, { params });
  expect(entries.map(({ kind }) => kind)).toEqual(['created', 'step', 'deleted', 'restored']);
  expect((await admin.must(logApi.recent))[0].content).toBe('Restored fault report 漏水');
  expect((await admin.call(api.remove, { params: { ids: params.id } })).status).toBe(200);
});

test('one whose unique value has been taken meanwhile stays in the bin, with the reason', async () => {
  const { admin, api, throwAway } = await binScene();
  const id = await throwAway('Leak');
  await admin.must(api.create, { body: { title: 'LEAK' } });
  expect(await restoring(admin, id)).toMatchObject({
    status: 400,
    msg: 'Another fault report has this title',
  });
  expect(await namesIn(admin)).toEqual(['Leak']);
});

test('everyone sees and restores only what they could have deleted', async () => {
  const { admin, type, signedIn, newUser, newDepartment, roles, throwAway } = await binScene();
  const deptId = await newDepartment('North');
  const perms = ['sys:bin:query', ...['query', 'add', 'delete'].map(type.permission)];
  const worker = await signedIn({ username: 'worker', perms, dataScope: dataScopes.self });
  const reader = await signedIn({
    username: 'reader',
    perms: ['sys:bin:query', type.access, 'sys:user:query'],
  });
  const managing = ['sys:bin:query', 'sys:user:delete', 'sys:user:add'];
  const manager = await signedIn({
    username: 'manager',
    perms: managing,
    deptId,
    dataScope: dataScopes.department,
  });
  const [theirs, own] = [await throwAway('Theirs'), await throwAway('Own', worker)];
  const near = await newUser('near', { deptId });
  const strong = await newUser('strong', { deptId, roleIds: [roles.administrator] });
  const root = await newUser('root', { deptId, roleIds: [roles.root] });
  const far = await newUser('far');
  await admin.must(userApi.remove, { params: { ids: [near, strong, root, far].join() } });

  expect([await namesIn(worker), await namesIn(reader), await namesIn(manager, { field: 'name' })]).toEqual([
    ['Own'],
    [],
    ['near', 'strong'],
  ]);
  expect(await namesIn(admin, { resource: type.resource })).toHaveLength(2);
  for (const [who, id] of [
    [worker, theirs],
    [worker, near],
    [reader, own],
    [manager, far],
    [manager, root],
    [manager, strong],
  ])
    expect((await restoring(who, id)).status).toBe(403);
  expect([(await restoring(worker, own)).status, (await restoring(manager, near)).status]).toEqual([
    200, 200,
  ]);
});

test('a user comes back with their password, second factor and avatar, but no role that has gone', async () => {
  const { admin, server, roles, newImage } = await binScene();
  const { id, roleId, password } = await server.addUser({ username: 'kim' });
  const params = { id };
  const avatar = await newImage();
  await admin.must(userApi.update, { params, body: { avatar, roleIds: [roleId, roles.staff] } });
  await server.db.updateTable('users').set({ twoFactor: 1 }).where('id', '=', id).execute();
  await server.db
    .insertInto('authenticators')
    .values({ userId: id, secret: 'JBSWY3DP', lastStep: 0 })
    .execute();
  await admin.must(userApi.remove, { params: { ids: id } });
  await admin.must(roleApi.remove, { params: { ids: roleId } });
  const signingIn = async () =>
    (await server.call(authApi.login, { body: { username: 'kim', password } })).code;

  expect(await signingIn()).toBe(codes.wrongCredentials);
  expect(await admin.call(userApi.update, { params, body: { nickname: 'Kim' } })).toMatchObject({
    status: 404,
    code: codes.error,
    data: { binned: true },
  });
  expect(JSON.stringify(await admin.must(binApi.page))).not.toMatch(/argon2|JBSWY3DP/);
  await server.clock.pass(20 * day);
  await removeExpired(server);
  await server.clock.pass(-20 * day);
  await admin.must(binApi.restore, { params });

  expect(await signingIn()).toBe(codes.otpRequired);
  expect(await admin.must(userApi.form, { params })).toMatchObject({ avatar, roleIds: [roles.staff] });
  expect((await admin.call({ method: 'GET', path: avatar.replace('/prod-api', '') })).status).toBe(200);
});

test('after 30 days a record and its history are gone, though not by one jump of the clock', async () => {
  const { server, throwAway } = await binScene();
  const id = await throwAway('Leak');
  const left = async () => (await server.db.selectFrom('recordEvents').select('id').execute()).length;

  server.clock.advance(31 * day);
  await removeExpired(server);
  expect(await left()).toBe(2);
  await server.clock.pass(0);
  await removeExpired(server);
  expect(await left()).toBe(0);
  expect(await server.db.selectFrom('bin').select('id').execute()).toEqual([]);
  expect(
    await server.call(binApi.restore, { params: { id } }, { token: (await server.signIn()).accessToken }),
  ).toMatchObject({ status: 404 });
});
