import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { departmentApi } from '#contract/departments';
import { userApi } from '#contract/users';
import { writeHeaders } from '#contract/writes';
import { scene } from '../../../tests/support/server-scene';
import { day, minute, second } from '../../clock';
import { removeExpired } from '../../housekeeping/schedule';

const expired = { status: 401, code: codes.refreshTokenInvalid };

async function sessions() {
  const stage = await scene();
  const { server } = stage;
  return {
    ...stage,
    refresh: ({ refreshToken }) => server.call(authApi.refresh, { body: { refreshToken } }),
    works: async ({ accessToken }) =>
      (await server.call(accountApi.me, {}, { token: accessToken })).status === 200,
  };
}

test('an access token lasts 15 minutes, and refreshing gives a new pair', async () => {
  const { server, admin, refresh, works } = await sessions();
  server.clock.advance(14 * minute);
  expect(await works(admin)).toBe(true);
  server.clock.advance(minute);
  expect(await works(admin)).toBe(false);

  const { data: next } = await refresh(admin);
  expect(next).toMatchObject({ tokenType: 'Bearer', expiresIn: 900 });
  expect(next.refreshToken).not.toBe(admin.refreshToken);
  expect(await works(next)).toBe(true);
  expect(await refresh({ refreshToken: next.accessToken })).toMatchObject(expired);
});

test('a refresh whose reply was lost can be repeated, however much later', async () => {
  const { server, admin, refresh, works } = await sessions();
  const { data: lost } = await refresh(admin);
  // The old access token still coming back does not show that the new pair arrived.
  expect(await works(admin)).toBe(true);

  let again;
  for (const wait of [5 * second, 10 * minute, 20 * day]) {
    server.clock.advance(wait);
    again = (await refresh(admin)).data;
    expect(again.refreshToken).toBe(lost.refreshToken);
  }
  expect(await works(again)).toBe(true);
});

test('tabs that refresh at once all get the same successor', async () => {
  const { admin, refresh } = await sessions();
  const answers = await Promise.all(Array.from({ length: 5 }, () => refresh(admin)));
  expect(new Set(answers.map((answer) => answer.data.refreshToken)).size).toBe(1);
});

test('reuse over a minute after the successor was used ends that session and no other', async () => {
  const { server, admin, refresh, works } = await sessions();
  const elsewhere = await server.signIn();
  const { data: next } = await refresh(admin);
  await works(next);

  server.clock.advance(45 * second);
  expect(await refresh(admin)).toMatchObject({ status: 200 });
  await works(next);
  server.clock.advance(16 * second);
  expect(await refresh(admin)).toMatchObject(expired);

  expect(await refresh(next)).toMatchObject(expired);
  expect([await works(next), await works(elsewhere)]).toEqual([false, true]);
});

test('a token two generations old ends its session', async () => {
  const { admin, refresh, works } = await sessions();
  const { data: third } = await refresh((await refresh(admin)).data);
  expect(await refresh(admin)).toMatchObject(expired);
  expect(await works(third)).toBe(false);
});

test('a session ends after 30 idle days, counted from its last use', async () => {
  const { server, admin, refresh } = await sessions();
  let tokens = admin;
  for (const days of [29, 29]) {
    await server.clock.pass(days * day);
    tokens = (await refresh(tokens)).data;
  }
  expect(tokens.tokenType).toBe('Bearer');
  await server.clock.pass(30 * day);
  expect(await refresh(tokens)).toMatchObject(expired);
});

test('signing out ends the session of an expired token too, and succeeds without one', async () => {
  const { server, admin, refresh } = await sessions();
  server.clock.advance(day);
  expect(await admin.must(authApi.logout)).toBeNull();
  expect(await refresh(admin)).toMatchObject(expired);
  expect(await server.call(authApi.logout)).toMatchObject({ status: 200 });
});

test('a sign-out token ends its own session, whoever is signed in when it is sent', async () => {
  const { admin, signedIn, refresh, works } = await sessions();
  const kim = await signedIn({ username: 'kim' });
  const { data: next } = await refresh(kim);
  expect(await refresh({ refreshToken: kim.signOutToken })).toMatchObject(expired);

  await admin.must(authApi.logout, { body: { signOutToken: kim.signOutToken } });
  expect([await works(next), await works(admin)]).toEqual([false, true]);
});

test('enabling a user again does not bring their sessions back', async () => {
  const { admin, signedIn, refresh, works } = await sessions();
  const kim = await signedIn({ username: 'kim' });
  for (const status of [0, 1])
    await admin.must(userApi.setStatus, { params: { id: kim.id }, query: { status } });
  expect(await works(kim)).toBe(false);
  expect(await refresh(kim)).toMatchObject(expired);
});

test('housekeeping removes what has expired and nothing else', async () => {
  const { server, admin } = await sessions();
  const body = { parentId: '0', name: 'A', code: 'A' };
  await admin.must(departmentApi.create, { body }, { headers: { [writeHeaders.key]: 'k' } });
  const { cursor } = await admin.must(departmentApi.sync);
  await server.call(authApi.captcha);
  await server.call(authApi.login, { body: { username: 'admin', password: 'wrong' } });

  async function leftAfter(ms) {
    await server.clock.pass(ms);
    await removeExpired(server);
    const tables = ['captchas', 'signInFailures', 'sessions', 'receipts', 'revisions'];
    return Promise.all(
      tables.map(async (table) => (await server.db.selectFrom(table).selectAll().execute()).length),
    );
  }
  expect(await leftAfter(0)).toEqual([1, 1, 1, 1, 3]);
  expect(await leftAfter(89 * day)).toEqual([0, 0, 0, 1, 3]);
  expect(await leftAfter(day)).toEqual([0, 0, 0, 0, 1]);

  const token = (await server.signIn()).accessToken;
  expect(await server.call(departmentApi.sync, { query: { cursor } }, { token })).toMatchObject({
    status: 200,
  });
});
