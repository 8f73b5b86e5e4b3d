import { expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { chatApi } from '#contract/chat';
import { codes } from '#contract/codes';
import { departmentApi } from '#contract/departments';
import { limits } from '#contract/limits';
import { myNoticeApi } from '#contract/notices';
import { receiptApi } from '#contract/receipts';
import { recoveryApi } from '#contract/recovery';
import { rootId } from '#contract/tree';
import { twoFactorApi } from '#contract/two-factor';
import { userFileApi } from '#contract/user-files';
import { endpoints } from '../../../tests/support/endpoints/all';
import { keyed, scene } from '../../../tests/support/server-scene';
import { minute } from '../../clock';
import { transact } from '../../db/transaction';
import { replaceRecoveryCodes, setTwoFactor } from '../../modules/two-factor/store';

const withdraw = (caller, key) => caller.must(receiptApi.withdraw, { body: { key } });
const department = { body: { name: 'North', code: 'north', parentId: rootId } };

test('withdrawing a write that was done gives its answer, to its author alone', async () => {
  const { admin, signedIn } = await scene();
  const result = await admin.must(departmentApi.create, department, keyed('k'));
  expect(await withdraw(await signedIn({ username: 'kim' }), 'k')).toEqual({ done: false, result: null });
  expect(await withdraw(admin, 'k')).toEqual({ done: true, result });
});

test('a write that was withdrawn before it came is never applied', async () => {
  const { admin } = await scene();
  expect((await withdraw(admin, 'k')).done).toBe(false);
  expect((await admin.call(departmentApi.create, department, keyed('k'))).code).toBe(codes.keyReused);
  expect((await withdraw(admin, 'k')).done).toBe(false);
  await admin.must(departmentApi.create, department, keyed('another'));
});

test('a write and its withdrawal that race agree on what happened', async () => {
  const { server, admin } = await scene();
  const body = { oldPassword: server.adminPassword, newPassword: 'harbour lantern maple' };
  const [write, { done }] = await Promise.all([
    admin.call(accountApi.changePassword, { body }, keyed('k')),
    withdraw(admin, 'k'),
  ]);
  expect(write.status).toBe(done ? 200 : 422);
  await server.signIn('admin', done ? body.newPassword : body.oldPassword);
});

test('withdrawing gives away no secret', async () => {
  const { server, admin } = await scene();
  await admin.must(twoFactorApi.enrol, { body: { password: server.adminPassword } }, keyed('k'));
  expect(await withdraw(admin, 'k')).toEqual({ done: true, result: null });
});

test('a reset by email code is answered again under its key, and only under it', async () => {
  const { server, newUser } = await scene();
  await newUser('kim', { email: 'kim@example.com' });
  await server.call(recoveryApi.forgot, { body: { username: 'kim' } });
  const { code } = await vi.waitUntil(() => server.sent[0]);
  const body = { username: 'kim', code, newPassword: 'harbour lantern maple' };
  const reset = async (key, more) =>
    (await server.call(recoveryApi.reset, { body: { ...body, ...more } }, keyed(key))).status;

  expect(await Promise.all([reset('k'), reset('k')])).toEqual([200, 200]);
  const { accessToken: token } = await server.signIn('kim', body.newPassword);
  expect(await reset('k')).toBe(200);
  expect((await server.call(accountApi.me, {}, { token })).status).toBe(200);
  expect(await reset('other')).toBe(400);
  expect(await reset('k', { newPassword: 'quite another password' })).toBe(422);
  expect(await reset('k', { username: 'nobody' })).toBe(400);
});

async function signedInByCode() {
  const { server } = await scene();
  const { id, password } = await server.addUser({ username: 'kim' });
  const { recoveryCodes } = await transact(server, async (tx) => {
    await setTwoFactor(tx, id, 1);
    return replaceRecoveryCodes(tx, id);
  });
  const body = { username: 'kim', password, otp: recoveryCodes[0] };
  const signIn = (key, more) => server.call(authApi.login, { body: { ...body, ...more } }, keyed(key));
  return { server, body, signIn, tokens: (await signIn('k')).data };
}

test('a sign-in with a one-time code can be repeated under its key until its tokens are used', async () => {
  const { server, body, signIn, tokens } = await signedInByCode();
  expect((await signIn('k')).data.refreshToken).toBe(tokens.refreshToken);
  expect((await signIn('other')).code).toBe(codes.otpWrong);
  expect((await signIn('k', { password: 'not the password' })).data).toBeNull();

  const kept = JSON.stringify(await server.db.selectFrom('receipts').selectAll().execute());
  for (const secret of [body.password, body.otp, tokens.refreshToken]) expect(kept).not.toContain(secret);

  await server.call(accountApi.me, {}, { token: tokens.accessToken });
  expect((await signIn('k')).code).toBe(codes.otpWrong);
});

test('and for five minutes at most', async () => {
  const { server, signIn } = await signedInByCode();
  server.clock.advance(5 * minute + 1);
  expect((await signIn('k')).code).toBe(codes.otpWrong);
});

test('a notice that is read under a key is not stored again, and a repeat reads it without a trace', async () => {
  const { server, admin, newNotice, auditOf } = await scene();
  const params = { id: await newNotice('Long', { content: `<p>${'港'.repeat(60_000)}</p>` }) };
  const first = await admin.must(myNoticeApi.detail, { params }, keyed('k'));
  const entries = await auditOf(params.id);

  expect(await admin.must(myNoticeApi.detail, { params }, keyed('k'))).toEqual(first);
  expect(await auditOf(params.id)).toEqual(entries);
  expect(await server.db.selectFrom('receipts').select('result').execute()).toEqual([{ result: 'null' }]);
  const other = { id: await newNotice('Other') };
  expect((await admin.call(myNoticeApi.detail, { params: other }, keyed('k'))).code).toBe(codes.keyReused);
});

test('only a user’s latest long answers are kept, and the repeat of an older one is told so', async () => {
  const { server, admin } = await scene();
  const rows = Array.from({ length: 30 }, (_, at) => `user${at},User ${at},STAFF`);
  const input = {
    file: new File([['Username,Name,Roles', ...rows].join('\n')], 'users.csv'),
    query: { dryRun: true },
  };
  const short = await admin.must(departmentApi.create, department, keyed('short'));
  const answers = [];
  for (let key = 0; key <= limits.longReceipts; key++) {
    answers.push(await admin.must(userFileApi.import, input, keyed(String(key))));
    server.clock.advance(1);
  }

  expect(await admin.call(userFileApi.import, input, keyed('0'))).toMatchObject({ status: 410 });
  expect(await withdraw(admin, '0')).toEqual({ done: true, result: null });
  expect(await admin.must(userFileApi.import, input, keyed('1'))).toEqual(answers[1]);
  expect(await admin.must(departmentApi.create, department, keyed('short'))).toEqual(short);
});

test('every call that takes a password or a code says so, and no other is hashed slowly', async () => {
  const undeclared = endpoints.filter(
    ({ endpoint: { method, secret, body, query } }) =>
      method !== 'GET' &&
      !secret &&
      Object.keys({ ...body?.shape, ...query?.shape }).some((field) => /password|^otp$/i.test(field)),
  );
  expect(undeclared).toEqual([]);

  const { server, admin } = await scene();
  await admin.must(chatApi.send, { body: { content: 'I forgot my password' } }, keyed('k'));
  const { fingerprint } = await server.db.selectFrom('receipts').select('fingerprint').executeTakeFirst();
  expect(fingerprint).not.toContain('argon2');
});
