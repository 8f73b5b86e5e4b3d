import { describe, expect, test } from 'vitest';
import { codes } from '#contract/codes';
import { basePath } from '#contract/endpoint';
import { writeHeaders } from '#contract/writes';
import { endpoints, paramsOf } from '../../tests/support/endpoints/all';
import { exampleOf } from '../../tests/support/endpoints/examples';
import { scene } from '../../tests/support/server-scene';

const guarded = endpoints.filter(({ endpoint }) => endpoint.access !== 'public');
const needingRights = guarded.filter(
  ({ endpoint }) => !['account', 'signed-in'].includes(String(endpoint.access)),
);
// A batch has no receipt or log entry of its own: its changes have. The others are harmless to repeat, and have no receipt.
const unlogged = [
  'batchApi.write',
  'attachmentApi.sendPiece',
  'deviceContactApi.report',
  'deviceContactApi.enrol',
  'pushApi.subscribe',
  'pushApi.unsubscribe',
];
const writes = guarded.filter(({ name, endpoint }) => endpoint.method !== 'GET' && !unlogged.includes(name));

const stateOf = async (db) => ({
  changes: await db.selectFrom('changes').selectAll().orderBy('id').execute(),
  users: await db.selectFrom('users').selectAll().orderBy('id').execute(),
});

describe('every declared endpoint', () => {
  test('has a route', async () => {
    const { server } = await scene();
    const missing = endpoints.filter(
      ({ endpoint: { method, path } }) => !server.app.hasRoute({ method, url: basePath + path }),
    );
    expect(endpoints.length).toBeGreaterThan(30);
    expect(missing).toEqual([]);
  });

  test('answers a good request with exactly its declared result', async () => {
    const stage = await scene();
    // This one goes last, because the rest need the password.
    const last = (name) => Number(name === 'accountApi.changePassword');
    for (const { name, endpoint } of endpoints.toSorted((a, b) => last(a.name) - last(b.name))) {
      const token = endpoint.access === 'public' ? undefined : stage.admin.accessToken;
      const answer = await stage.server.call(endpoint, await exampleOf(name, stage), { token });
      expect(answer, name).toMatchObject({ status: 200, code: codes.success });
      expect(endpoint.result.parse(answer.data), name).toEqual(answer.data);
    }
  });

  test('that is not public refuses callers without a good access token', async () => {
    const stage = await scene();
    const { accessToken, refreshToken, signOutToken } = stage.admin;
    for (const { name, endpoint } of guarded) {
      const input = await exampleOf(name, stage);
      for (const token of [undefined, refreshToken, signOutToken, accessToken.replace('.1.', '.2.')]) {
        const answer = await stage.server.call(endpoint, input, { token });
        expect(answer, name).toMatchObject({ status: 401, code: codes.accessTokenInvalid, data: null });
      }
    }
  });

  test('with a permission refuses a holder of all the others, and serves a holder of just that one', async () => {
    const stage = await scene();
    const everything = [...new Set(needingRights.flatMap(({ endpoint }) => endpoint.access))];
    const user = await stage.signedIn({ username: 'kim' });
    for (const { name, endpoint } of needingRights) {
      const input = await exampleOf(name, stage, user.id);
      const wanted = [endpoint.access].flat();

      await stage.server.setPerms(
        user.roleId,
        everything.filter((perm) => !wanted.includes(perm)),
      );
      const before = await stateOf(stage.server.db);
      expect(await user.call(endpoint, input), name).toMatchObject({ status: 403, code: codes.forbidden });
      expect(await stateOf(stage.server.db), name).toEqual(before);

      await stage.server.setPerms(user.roleId, wanted.slice(0, 1));
      expect(await user.call(endpoint, input), name).toMatchObject({ status: 200 });
    }
  });

  test('waits for a forced password change, except those of the account itself', async () => {
    const stage = await scene();
    const user = await stage.signedIn({ username: 'kim' });
    await stage.server.db
      .updateTable('users')
      .set({ mustChangePassword: 1 })
      .where('id', '=', user.id)
      .execute();
    for (const { name, endpoint } of guarded) {
      const { code } = await user.call(endpoint, await exampleOf(name, stage));
      expect(code === codes.passwordChangeRequired, name).toBe(endpoint.access !== 'account');
    }
  });

  test('names each field that is invalid, in either language', async () => {
    const stage = await scene();
    for (const { name, endpoint } of endpoints) {
      const input = await exampleOf(name, stage);
      const fieldsOf = (part) => Object.keys(endpoint[part]?.shape ?? {}).map((field) => [part, field]);
      const cases = [
        ...paramsOf(endpoint).map((field) => ['params', field, '\0']),
        ...fieldsOf('query').map((at) => [...at, '\0']),
        ...fieldsOf('body').map((at) => [...at, [[]]]),
      ];
      for (const [part, field, value] of cases) {
        const spoiled = { ...input, [part]: { ...input[part], [field]: value } };
        for (const [language, script] of [
          ['en', /^[ -~]+$/],
          ['zh-CN', /\p{Script=Han}/u],
        ]) {
          const answer = await stage.admin.call(endpoint, spoiled, {
            headers: { 'accept-language': language },
          });
          expect(answer, `${name} ${field}`).toMatchObject({
            status: 400,
            code: codes.invalid,
            data: { fields: { [field]: expect.stringMatching(script) } },
          });
        }
      }
    }
  });
});

test.each(writes)('$name is applied once however often it is sent', async ({ name, endpoint }) => {
  const stage = await scene();
  const { db } = stage.server;
  const input = await exampleOf(name, stage);
  const options = { headers: { [writeHeaders.key]: 'once' } };

  const first = await stage.admin.call(endpoint, input, options);
  const after = await stateOf(db);
  const audit = await db.selectFrom('auditLog').selectAll().orderBy('id').execute();
  expect(first.status).toBe(200);
  expect(audit.at(-1)).toMatchObject({ action: `${endpoint.method} ${endpoint.path}`, username: 'admin' });

  // An answer that holds a secret is not kept, so it cannot be given again.
  const repeat = endpoint.secret === 'answer' ? { status: 410, data: null } : first;
  expect(await stage.admin.call(endpoint, input, options)).toMatchObject(repeat);
  const more = endpoint.upload
    ? { file: new File([input.file, '\n'], 'more.csv') }
    : { body: { ...input.body, more: 1 } };
  const other = await stage.admin.call(endpoint, { ...input, ...more }, options);
  expect(other).toMatchObject({ status: 422, code: codes.keyReused });
  expect(await stateOf(db)).toEqual(after);
  expect(await db.selectFrom('auditLog').selectAll().orderBy('id').execute()).toEqual(audit);
});
