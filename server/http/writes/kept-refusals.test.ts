import { expect, test } from 'vitest';
import { batchApi } from '#contract/batch';
import { configApi } from '#contract/config';
import { userApi } from '#contract/users';
import { keyed, scene } from '../../../tests/support/server-scene';

const setting = (configKey) => ({ configName: 'Late', configKey, configValue: '1' });

async function withTakenKey() {
  const stage = await scene();
  const id = await stage.newConfig('depot');
  const free = () => stage.admin.must(configApi.remove, { params: { id }, body: {} });
  const made = async () => (await stage.admin.must(configApi.page, { query: { keywords: 'Late' } })).total;
  return { ...stage, id, free, made };
}

test('a late copy gets its refusal again once the cause has gone, and a new key is tried anew', async () => {
  const { admin, free, made } = await withTakenKey();
  const send = (key) => admin.call(configApi.create, { body: setting('depot') }, keyed(key));
  const refusal = await send('first');
  expect(refusal.status).toBe(400);
  await free();
  expect(await send('first')).toEqual(refusal);
  expect(await made()).toBe(0);
  expect((await send('second')).status).toBe(200);
});

test('a corrected request may still use the key, as in release 2.0.0', async () => {
  const { admin, free, made } = await withTakenKey();
  const send = (configKey) => admin.call(configApi.create, { body: setting(configKey) }, keyed('one'));
  await send('depot');
  expect((await send('yard')).status).toBe(200);
  await free();
  expect([(await send('depot')).status, await made()]).toEqual([422, 1]);
});

test('a correction that is refused too stays refused, as does the first request', async () => {
  const { admin, free, made } = await withTakenKey();
  const send = async (configKey, configValue) =>
    (await admin.call(configApi.create, { body: { ...setting(configKey), configValue } }, keyed('one')))
      .status;
  const sendBoth = async () => [await send('depot', '1'), await send('depot', '2')];
  await sendBoth();
  await free();
  expect([await sendBoth(), await made()]).toEqual([[400, 400], 0]);
});

test('a conflict is given again whole, though the colleague has changed the field back', async () => {
  const { admin, id } = await withTakenKey();
  const edit = (configValue, base, options?) =>
    admin.call(
      configApi.update,
      { params: { id }, body: { configValue, base: { configValue: base } } },
      options,
    );
  await edit('2', '1');
  const conflict = await edit('3', '1', keyed('mine'));
  expect(conflict.data).toMatchObject({ conflicts: ['configValue'], changedBy: { configValue: {} } });
  await edit('1', '2');
  expect(await edit('3', '1', keyed('mine'))).toEqual(conflict);
});

test('a late copy of a batch stops where the first did', async () => {
  const { admin, free, made } = await withTakenKey();
  const changes = ['depot', 'yard'].map((key) => ({
    method: 'POST',
    path: '/config',
    key,
    body: JSON.stringify(setting(key)),
  }));
  const first = await admin.must(batchApi.write, { body: { changes } });
  await free();
  expect(await admin.must(batchApi.write, { body: { changes } })).toEqual(first);
  expect([first.length, await made()]).toEqual([1, 0]);
});

test('a refused password leaves no quick digest, and stays refused', async () => {
  const { server, admin, newUser, changeSetting } = await scene();
  const params = { id: await newUser('kim') };
  const send = () =>
    admin.call(userApi.resetPassword, { params, body: { password: 'fourteen signs' } }, keyed('key'));
  await changeSetting('auth.password-min-length', '20');
  await send();
  await changeSetting('auth.password-min-length', '12');
  expect((await send()).status).toBe(400);
  expect(await server.db.selectFrom('receipts').selectAll().execute()).toMatchObject([
    { fingerprint: expect.stringMatching(/^\$argon2/) },
  ]);
});
