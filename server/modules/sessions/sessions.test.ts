import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { logApi } from '#contract/logs';
import { dataScopes } from '#contract/roles';
import { sessionApi, sessionSorts } from '#contract/sessions';
import { scene } from '../../../tests/support/server-scene';
import { day } from '../../clock';

const firefox = 'Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0';

test('users see their own devices, and sign one out without any permission', async () => {
  const { server, admin, signedIn } = await scene();
  const kim = await signedIn({ username: 'kim' });
  const { data: laptop } = await server.call(
    authApi.login,
    { body: { username: 'kim', password: kim.password } },
    { address: '198.51.100.7', headers: { 'user-agent': firefox } },
  );
  const devices = await kim.must(sessionApi.mine);
  expect(devices).toMatchObject([
    { current: true },
    { current: false, ip: '198.51.100.7', browser: 'Firefox 140', os: 'Windows' },
  ]);

  await kim.must(sessionApi.end, { params: { id: devices[1].id } });
  expect((await server.call(authApi.refresh, { body: laptop })).status).toBe(401);
  expect(await kim.must(sessionApi.mine)).toHaveLength(1);
  const { list } = await admin.must(logApi.page, { query: { recordId: kim.id } });
  expect(list).toMatchObject([{ content: 'End a session of kim', operator: 'kim' }]);
});

test('a manager lists the sessions in scope, and ends none of anyone outside it or stronger', async () => {
  const { server, admin, signedIn, newDepartment } = await scene();
  const [north, south] = [await newDepartment('North'), await newDepartment('South')];
  const member = (username, deptId, perms = []) =>
    signedIn({ username, deptId, perms, dataScope: dataScopes.department });
  const manager = await member('manager', north, ['sys:session:query', 'sys:session:delete']);
  const viewer = await member('viewer', north, ['sys:session:query']);
  const staff = await member('staff', north);
  const chief = await member('chief', north, ['sys:role:edit']);
  const outsider = await member('outsider', south);

  const page = (query) => manager.must(sessionApi.page, { query });
  const { list } = await page({ field: 'nickname' });
  expect(list.map(({ username, stronger }) => [username, stronger])).toEqual([
    ['chief', true],
    ['manager', false],
    ['staff', false],
    ['viewer', false],
  ]);
  for (const field of sessionSorts) expect((await page({ field, keywords: 'STAF' })).total).toBe(1);

  const end = async (caller, owner) =>
    (await caller.call(sessionApi.end, { params: { id: (await owner.must(sessionApi.mine))[0].id } })).status;
  expect(await end(viewer, staff)).toBe(403);
  for (const owner of [chief, outsider, admin]) expect(await end(manager, owner)).toBe(403);
  expect(await end(manager, staff)).toBe(200);
  expect((await staff.call(accountApi.me)).status).toBe(401);

  await server.clock.pass(31 * day);
  const { accessToken: token } = await server.signIn();
  expect((await server.call(sessionApi.page, {}, { token })).data.total).toBe(1);
});
