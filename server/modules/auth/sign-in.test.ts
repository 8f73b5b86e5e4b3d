import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { menuApi } from '#contract/menus';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';
import { minute, second } from '../../clock';

async function door(captchaMode = 'adaptive') {
  const stage = await scene();
  const { server } = stage;
  await server.db
    .updateTable('config')
    .set({ configValue: captchaMode })
    .where('configKey', '=', 'auth.captcha')
    .execute();
  const attempt = (fields, address) =>
    server.call(
      authApi.login,
      { body: { username: 'admin', password: server.adminPassword, ...fields } },
      { address },
    );
  return {
    ...stage,
    attempt,
    codeOf: async (fields, address) => (await attempt(fields, address)).code,
    required: async (address) => (await server.call(authApi.captcha, {}, { address })).data.required,
    solved: async () => {
      const { captchaKey } = (await server.call(authApi.captcha)).data;
      const row = await server.db
        .selectFrom('captchas')
        .select('answer')
        .where('key', '=', captchaKey)
        .executeTakeFirst();
      return { captchaKey, captchaCode: row.answer };
    },
  };
}

const wrong = { password: 'not the password' };

test('a username is matched loosely and a password exactly', async () => {
  const { server, codeOf } = await door();
  expect(await codeOf({ username: ' ＡDMIN ' })).toBe(codes.success);
  expect(await codeOf({ password: `${server.adminPassword} ` })).toBe(codes.wrongCredentials);
});

test('only the right password reveals anything about an account, and every attempt is audited', async () => {
  const { server, admin, attempt, newUser } = await door('off');
  const { id, username, password } = await server.addUser({ username: 'kim' });
  await admin.must(userApi.setStatus, { params: { id }, query: { status: 0 } });
  await newUser('passwordless');

  const refusal = await attempt(wrong);
  for (const other of ['nobody', 'passwordless', 'kim'])
    expect(await attempt({ username: other })).toEqual(refusal);
  expect((await attempt({ username, password })).code).toBe(codes.signInRefused);

  const log = await server.db
    .selectFrom('auditLog')
    .selectAll()
    .where('resource', '=', 'sessions')
    .orderBy('id')
    .execute();
  expect(log.map((entry) => [entry.username, entry.outcome])).toEqual([
    ['admin', codes.success],
    ...['admin', null, 'passwordless', 'kim'].map((name) => [name, codes.wrongCredentials]),
    ['kim', codes.signInRefused],
  ]);
});

test('three failures from an address, or at an account, call for a captcha', async () => {
  const { server, codeOf, required, solved } = await door();
  for (const username of ['a', 'b', 'c']) {
    expect(await required('192.0.2.1')).toBe(false);
    await codeOf({ username }, '192.0.2.1');
  }
  expect([await required('192.0.2.1'), await required('192.0.2.2')]).toEqual([true, false]);
  expect(await codeOf({}, '192.0.2.1')).toBe(codes.captchaWrong);

  for (const last of [3, 4, 5]) await codeOf(wrong, `192.0.2.${last}`);
  expect(await codeOf({}, '192.0.2.6')).toBe(codes.captchaWrong);
  expect(await codeOf(await solved(), '192.0.2.6')).toBe(codes.success);

  server.clock.advance(30 * minute);
  expect(await codeOf({}, '192.0.2.1')).toBe(codes.success);
});

test('a captcha is good for one try within two minutes', async () => {
  const { server, codeOf, solved } = await door('always');
  const [used, missed, late] = [await solved(), await solved(), await solved()];

  expect([await codeOf(used), await codeOf(used)]).toEqual([codes.success, codes.captchaExpired]);
  expect(await codeOf({ ...missed, captchaCode: '0' })).toBe(codes.captchaWrong);
  expect(await codeOf(missed)).toBe(codes.captchaExpired);
  server.clock.advance(2 * minute);
  expect(await codeOf(late)).toBe(codes.captchaExpired);
});

test('the captcha is a PNG of 240 by 80 with ink on it', async () => {
  const { server } = await door();
  const [header, base64] = (await server.call(authApi.captcha)).data.captchaBase64.split(',');
  const png = Buffer.from(base64, 'base64');
  const pixels = inflateSync(png.subarray(41, -16));

  expect([header, png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual(['data:image/png;base64', 240, 80]);
  expect(pixels).toHaveLength(241 * 80);
  expect(pixels.filter((grey) => grey > 0 && grey < 80).length).toBeGreaterThan(800);
});

test('guessing slows down even in a burst, and never locks the owner out from elsewhere', async () => {
  const { server, attempt, codeOf } = await door('off');
  const burst = await Promise.all(Array.from({ length: 12 }, () => codeOf(wrong)));
  expect(burst.filter((code) => code === codes.wrongCredentials)).toHaveLength(5);

  const payload = { username: 'admin', password: server.adminPassword };
  const refused = await server.app.inject({ method: 'POST', url: '/prod-api/auth/login', payload });
  expect([refused.statusCode, refused.headers['retry-after']]).toEqual([
    429,
    expect.stringMatching(/^[1-5]$/),
  ]);
  expect(await codeOf({}, '192.0.2.9')).toBe(codes.success);

  server.clock.advance(5 * second);
  expect(await codeOf(wrong)).toBe(codes.wrongCredentials);
  server.clock.advance(5 * second);
  expect(await attempt({})).toMatchObject({ status: 429 });
  server.clock.advance(5 * second);
  expect([await codeOf({}), await codeOf(wrong)]).toEqual([codes.success, codes.wrongCredentials]);
});

test('a password that was reset must be changed, which ends the other sessions', async () => {
  const { server, admin, signedIn } = await door();
  const kim = await signedIn({ username: 'kim' });
  const oldPassword = 'handed over on paper';
  await admin.must(userApi.resetPassword, { params: { id: kim.id }, body: { password: oldPassword } });
  expect(await kim.call(accountApi.me)).toMatchObject({ status: 401 });

  const here = { token: (await server.signIn('kim', oldPassword)).accessToken };
  const there = { token: (await server.signIn('kim', oldPassword)).accessToken };
  const change = (fields) =>
    server.call(accountApi.changePassword, { body: { oldPassword, ...fields } }, here);
  expect((await server.call(accountApi.me, {}, here)).data.mustChangePassword).toBe(true);

  for (const [fields, field] of [
    [{ newPassword: oldPassword }, 'newPassword'],
    [{ newPassword: 'Qwerty123456' }, 'newPassword'],
    [{ newPassword: 'passwordpassword' }, 'newPassword'],
    [{ newPassword: 'known only to Kim', confirmPassword: 'something else' }, 'confirmPassword'],
    [{ newPassword: 'known only to Kim', oldPassword: 'a guess' }, 'oldPassword'],
  ]) {
    expect(Object.keys((await change(fields)).data.fields)).toEqual([field]);
  }

  await change({ newPassword: 'known only to Kim' });
  expect(await server.call(menuApi.routes, {}, here)).toMatchObject({ status: 200 });
  expect(await server.call(accountApi.me, {}, there)).toMatchObject({ status: 401 });
  await expect(server.signIn('kim', oldPassword)).rejects.toThrow('Wrong');
});
