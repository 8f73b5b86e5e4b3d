import { expect, test } from 'vitest';
import { authApi } from '#contract/auth';
import { limits } from '#contract/limits';
import { logApi } from '#contract/logs';
import { recoveryApi } from '#contract/recovery';
import { userApi } from '#contract/users';
import { leaveEndOfHour, scene, sessionOf } from '../../../tests/support/server-scene';
import { minute } from '../../clock';
import { transactAs } from '../transaction';

const alone = Array.from({ length: limits.refusalsLogged }, () => 1);

async function withLog() {
  const stage = await scene();
  leaveEndOfHour(stage.server);
  async function refusals(query = {}) {
    const reader = await sessionOf(stage.server);
    return (
      await reader.must(logApi.page, { query: { outcome: 'failure', pageSize: 100, ...query } })
    ).list.toReversed();
  }
  const counts = async (query?) => (await refusals(query)).map(({ repeated }) => repeated?.count ?? 1);
  return { ...stage, refusals, counts };
}

test('after the first few, one caller’s refusals add to one entry, whatever ids and addresses they vary', async () => {
  const { server, admin, signedIn, refusals, counts } = await withLog();
  const [kim, lee] = [await signedIn({ username: 'kim' }), await signedIn({ username: 'lee' })];
  const ids = await server.addUsers(limits.refusalsLogged + 4);
  for (const [at, id] of ids.entries())
    await kim.call(userApi.update, { params: { id }, body: {} }, { address: `192.0.2.${at}` });
  const lastAt = server.clock.now();
  await kim.call(userApi.create, { body: {} });
  await lee.call(userApi.update, { params: { id: ids[0] }, body: {} });

  expect(await counts()).toEqual([...alone, 4, 1, 1]);
  const sum = (await refusals())[limits.refusalsLogged];
  expect(sum).toMatchObject({ content: 'Edit user', username: 'kim' });
  expect(Date.parse(sum.repeated.until)).toBeGreaterThanOrEqual(Date.parse(sum.createTime));
  expect(Date.parse(sum.repeated.until)).toBeLessThanOrEqual(lastAt);
  expect(await admin.must(logApi.entry, { params: sum })).toMatchObject({ repeated: sum.repeated });
  const file = await admin.must(logApi.export, { query: { format: 'csv', outcome: 'failure' } });
  expect(await file.text()).toMatch(/"Times refused","Last refused at".*,"4","\d{4}-/s);

  server.clock.advance(60 * minute);
  await (
    await sessionOf(server, 'kim', kim.password)
  ).call(userApi.update, { params: { id: ids[0] }, body: {} });
  expect(await counts()).toEqual([...alone, 4, 1, 1, 1]);
});

test.for([
  ['sign-ins', authApi.login, { password: 'a wrong guess' }],
  ['resets', recoveryApi.reset, { code: '000000', newPassword: 'a long new password' }],
])(
  'refused %s of made-up names are summed, and people at that address keep their own entries',
  async ([, endpoint, fields]) => {
    const { server, changeSetting, refusals, counts } = await withLog();
    await changeSetting('auth.captcha', 'off');
    await server.addUsers(2);
    const madeUp = Array.from({ length: limits.refusalsLogged + 3 }, (_, at) => `nobody${at}`);
    for (const username of [...madeUp, 'user00001', 'user00002'])
      await server.call(endpoint, { body: { username, ...fields } }, { address: '192.0.2.1' });

    expect(await counts()).toEqual([...alone, 3, 1, 1]);
    expect((await refusals()).slice(-2)).toMatchObject([
      { username: 'user00001' },
      { username: 'user00002' },
    ]);
  },
);

test('refusals at one moment are all counted, and one that is rolled back is not', async () => {
  const { server, counts } = await withLog();
  const request = { requestId: 'a', madeAt: null, address: '192.0.2.1', userAgent: '' };
  const origin = { ...request, startedAt: performance.now(), action: 'POST /user', resource: 'users' };
  const refuse = (fails) =>
    transactAs(server, { kind: 'ordinary', origin }, async (tx) => {
      tx.audit({ recordId: null, refusal: { code: 'B0001', wording: { en: 'No', zh: '不' } } });
      if (fails) tx.deferInCommitOrder(tx.db.insertInto('userRoles').values({ userId: 'no', roleId: 'no' }));
    });
  await Promise.allSettled(Array.from({ length: 40 }, (_, at) => refuse(at % 4 === 0)));

  const found = await counts();
  expect(found.length).toBeLessThanOrEqual(limits.refusalsLogged + 1);
  expect(found.reduce((sum, count) => sum + count)).toBe(30);
});
