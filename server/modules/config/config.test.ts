import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { configApi } from '#contract/config';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';
import { day } from '../../clock';

async function withSettings() {
  const stage = await scene();
  const { list } = await stage.admin.must(configApi.page);
  const paramsOf = (key) => ({ id: list.find(({ configKey }) => configKey === key).id });
  const set = (key, configValue) =>
    stage.admin.call(configApi.update, { params: paramsOf(key), body: { configValue } });
  return { ...stage, paramsOf, set };
}

test('the captcha mode is in force at once, in any letter case', async () => {
  const { server, set } = await withSettings();
  expect((await server.call(authApi.captcha)).data.required).toBe(false);

  await set('auth.captcha', 'Always');
  expect((await server.call(authApi.captcha)).data.required).toBe(true);
  await expect(server.signIn()).rejects.toThrow('could not sign in');
});

test('the password length is in force at once', async () => {
  const { admin, set, newUser } = await withSettings();
  const params = { id: await newUser('kim') };
  const reset = () => admin.call(userApi.resetPassword, { params, body: { password: 'fifteen letters' } });

  expect(await reset()).toMatchObject({ status: 200 });
  await set('auth.password-min-length', '16');
  expect((await reset()).data.fields.password).toContain('16');
  expect((await admin.must(accountApi.me)).passwordMinLength).toBe(16);
});

test('the session length applies to sessions already open', async () => {
  const { server, set } = await withSettings();
  const [first, second] = [await server.signIn(), await server.signIn()];
  await set('auth.session-idle-days', '2');
  const refresh = async ({ refreshToken }) =>
    (await server.call(authApi.refresh, { body: { refreshToken } })).code;

  server.clock.advance(1.5 * day);
  expect(await refresh(first)).toBe('00000');
  server.clock.advance(day);
  expect(await refresh(second)).toBe('A0231');
});

test('the refresh call removes the log entries past their retention', async () => {
  const { server, set, newUser, auditOf } = await withSettings();
  const id = await newUser('kim');
  await set('log.retention-days', '7');
  async function entriesAfter(days) {
    await server.clock.pass(days * day);
    await server.call(configApi.refresh, {}, { token: (await server.signIn()).accessToken });
    return auditOf(id);
  }

  expect(await entriesAfter(6)).toHaveLength(1);
  expect(await entriesAfter(2)).toHaveLength(0);
});

test.for([
  ['auth.captcha', 'sometimes'],
  ['auth.password-min-length', '6'],
  ['auth.session-idle-days', '0'],
  ['log.retention-days', 'a month'],
  ['log.retention-days', '7.5'],
])('%s refuses %s', async ([key, value]) => {
  const { set } = await withSettings();
  expect(await set(key, value)).toMatchObject({
    status: 400,
    data: { fields: { configValue: expect.any(String) } },
  });
});

test('a built-in key cannot be renamed, deleted or taken; a free key holds any text', async () => {
  const { admin, paramsOf, newConfig } = await withSettings();
  const params = paramsOf('auth.captcha');
  const free = { id: await newConfig('depot.hour') };

  expect(await admin.call(configApi.update, { params, body: { configKey: 'x' } })).toMatchObject({
    status: 400,
  });
  expect(await admin.call(configApi.remove, { params })).toMatchObject({ status: 400 });
  const taking = await admin.call(configApi.update, { params: free, body: { configKey: 'AUTH.captcha' } });
  expect(taking.data.fields).toHaveProperty('configKey');

  await admin.must(configApi.update, { params: free, body: { configValue: '007' } });
  expect(await admin.must(configApi.form, { params: free })).toMatchObject({ configValue: '007' });
});
