import { expect, onTestFinished, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { userFileApi } from '#contract/user-files';
import { userApi } from '#contract/users';
import { scene, sessionOf } from '../../../tests/support/server-scene';
import { announceSignIns } from './sign-ins';

const password = 'a temporary password';

async function withKim() {
  const stage = await scene();
  const { admin } = stage;
  const id = await stage.newUser('kim');
  let cursor;
  return {
    ...stage,
    id,
    reset: (body) => admin.call(userApi.resetPassword, { params: { id }, body: { password, ...body } }),
    found: async (query) => (await admin.must(userApi.page, { query })).list.map(({ username }) => username),
    /** The rows that a device gets which has asked before. */
    news: async () => {
      const changes = await admin.must(userApi.sync, { query: { cursor } });
      ({ cursor } = changes);
      return changes.rows;
    },
  };
}

test('a password reaches devices and filters at each step, and none of them counts as an edit', async () => {
  const { server, admin, reset, found, news } = await withKim();
  const kim = (await news()).find(({ username }) => username === 'kim');
  expect(kim).toMatchObject({ passwordState: 'none', hasSignedIn: false, lastSignInTime: null });
  expect(await found({ passwordState: 'none', hasSignedIn: false })).toEqual(['kim']);
  const file = await admin.must(userFileApi.export, { query: { passwordState: 'none', format: 'csv' } });
  expect((await file.text()).trim().split('\n').slice(1)).toEqual([expect.stringContaining('kim')]);

  server.clock.advance(1000);
  await reset();
  expect(await news()).toEqual([{ ...kim, passwordState: 'temporary' }]);
  expect(await found({ passwordState: 'none' })).toEqual([]);

  const session = await sessionOf(server, 'kim', password);
  expect(await found({ hasSignedIn: false })).toEqual([]);
  await session.must(accountApi.changePassword, {
    body: { oldPassword: password, newPassword: 'one of her own' },
  });
  expect(await news()).toMatchObject([
    { passwordState: 'own', hasSignedIn: true, updateTime: kim.updateTime },
  ]);
});

test('a reset leaves alone a password that was set since its caller looked', async () => {
  const { server, reset } = await withKim();
  expect((await reset({ replaces: 'none' })).status).toBe(200);
  const second = await reset({ replaces: 'none', password: 'that of a colleague' });
  expect([second.status, second.msg]).toEqual([400, expect.stringContaining('in the meantime')]);
  expect(await server.signIn('kim', password)).toHaveProperty('accessToken');
});

test('sign-ins are announced together, also after a restart, and a failed one is none', async () => {
  const { server, news } = await withKim();
  const people = [];
  for (const username of ['ann', 'bob', 'cat']) people.push(await server.addUser({ username }));
  await announceSignIns(server);
  await news();
  const heard = [];
  server.bus.subscribe((event) => event.resource === 'users' && heard.push(event));

  for (const one of [...people, ...people]) await server.signIn(one.username, one.password);
  await server.call(authApi.login, { body: { username: 'kim', password } });
  expect([heard, await news()]).toEqual([[], []]);

  vi.useFakeTimers({ toFake: ['setInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  await server.restart();
  vi.advanceTimersByTime(30_000);
  vi.useRealTimers();
  await expect.poll(() => heard).toHaveLength(1);
  const rows = await news();
  expect(rows.map(({ username }) => username).toSorted()).toEqual(['ann', 'bob', 'cat']);
  for (const row of rows)
    expect(Date.parse(row.lastSignInTime)).toBeGreaterThanOrEqual(Date.parse(row.createTime));

  await announceSignIns(server);
  expect(heard).toHaveLength(1);
});

test('an edit and a delete that were made before their user signed in do not clash with that', async () => {
  const { server, admin, id, reset, news } = await withKim();
  const base = (await news()).find((row) => row.id === id);
  await reset();
  await server.signIn('kim', password);
  await announceSignIns(server);

  const edited = { ...base, nickname: 'Kim Lee' };
  await admin.must(userApi.update, { params: { id }, body: { ...edited, base, exactBase: true } });
  expect(await news()).toContainEqual(
    expect.objectContaining({ nickname: 'Kim Lee', passwordState: 'temporary', hasSignedIn: true }),
  );
  expect((await admin.call(userApi.remove, { params: { ids: id }, body: { base: edited } })).status).toBe(
    200,
  );
});
