import { URI } from 'otpauth';
import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { binApi } from '#contract/bin';
import { codes } from '#contract/codes';
import { logApi } from '#contract/logs';
import { recoveryApi } from '#contract/recovery';
import { singleSignOnApi } from '#contract/single-sign-on';
import { twoFactorApi } from '#contract/two-factor';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';
import { comeBack, standIn } from '../../../tests/support/stand-ins/stand-in-provider';
import { day, minute } from '../../clock';
import { transact } from '../../db/transaction';
import { holdEmail } from '../users/held-email';

const kim = { sub: 'sub-kim', email: 'kim@example.com', email_verified: true };

async function organisation(settings = {}) {
  const stage = await scene({ ...standIn, singleSignOn: { ...standIn.singleSignOn, ...settings } });
  const { server, admin } = stage;
  const finish = (body) => server.call(singleSignOnApi.finish, { body });

  /** The account that these claims open, with a way to call as it; or the refusal's words. */
  async function signIn(claims) {
    const { data, msg, status } = await finish(await comeBack(server, claims));
    if (status !== 200) return msg;
    const call = (endpoint, input?) => server.call(endpoint, input, { token: data.accessToken });
    return { ...(await call(accountApi.me)).data, call };
  }
  const edit = (id, body) => admin.must(userApi.update, { params: { id }, body });
  const setAdminsEmail = (email) =>
    server.db.updateTable('users').set({ email, emailFold: email }).where('username', '=', 'admin').execute();
  return { ...stage, finish, signIn, edit, setAdminsEmail };
}

test('the first match is by a verified address in any case, and later ones by the subject alone', async () => {
  const { admin, newUser, signIn } = await organisation();
  await newUser('kim', { email: 'Kim@Example.com' });
  for (const email_verified of [false, 'false', undefined])
    expect(await signIn({ ...kim, email_verified })).toMatch(/no verified email/);
  for (const email of ['kím@example.com', '\u212Aim@example.com'])
    expect(await signIn({ ...kim, email })).toMatch(/No account here/);

  expect(await signIn(kim)).toMatchObject({ username: 'kim', singleSignOn: { hasPassword: false } });
  expect(await signIn({ sub: kim.sub })).toMatchObject({ username: 'kim' });
  expect(await signIn({ ...kim, sub: 'someone else' })).toMatch(/linked to another identity/);
  const logged = JSON.stringify((await admin.must(logApi.page, { query: { keywords: 'kim' } })).list);
  expect(logged).toMatch(/Sign in by single sign-on/);
  expect(logged).toMatch(/Link user .{1,8} to single sign-on/);
});

test('someone who has come in by the provider is not waiting for a password, until they are unlinked', async () => {
  const { admin, newUser, signIn } = await organisation();
  const id = await newUser('kim', { email: kim.email });
  const waiting = async () => (await admin.must(userApi.page, { query: { passwordState: 'none' } })).total;
  expect(await waiting()).toBe(1);
  await signIn(kim);
  expect(await waiting()).toBe(0);
  await admin.must(singleSignOnApi.unlink, { params: { id } });
  expect(await waiting()).toBe(1);
});

test('an address that was bound without the password makes no match for three days', async () => {
  const { server, newUser, signIn } = await organisation();
  const id = await newUser('kim', { email: kim.email });
  await transact(server, (tx) => holdEmail(tx, id, kim.email));
  expect(await signIn(kim)).toMatch(/without the password/);
  await server.clock.pass(3 * day);
  expect(await signIn(kim)).toMatchObject({ username: 'kim' });
});

test('another issuer’s subject is another person', async () => {
  const { server, newUser, signIn } = await organisation();
  await newUser('kim', { email: kim.email });
  await signIn(kim);
  await server.restart({ singleSignOn: { ...standIn.singleSignOn, issuer: 'https://other.example.com/' } });
  expect(await signIn({ sub: kim.sub })).toMatch(/no verified email/);
});

test('a shared address, a disabled account and a holder of ROOT are refused', async () => {
  const { roles, newUser, signIn, edit, setAdminsEmail } = await organisation();
  await setAdminsEmail(kim.email);
  expect(await signIn(kim)).toMatch(/super administrator/);

  const [id, twin] = [await newUser('kim', { email: kim.email }), await newUser('kay', { email: kim.email })];
  expect(await signIn(kim)).toMatch(/Several accounts/);
  await edit(twin, { email: '' });
  await edit(id, { status: 0 });
  expect(await signIn(kim)).toMatch(/disabled/);
  await edit(id, { status: 1 });
  expect(await signIn(kim)).toMatchObject({ username: 'kim' });
  await edit(id, { roleIds: [roles.root] });
  expect(await signIn(kim)).toMatch(/super administrator/);
});

test('an administrator sees a link, and undoing it ends the sessions that it let in', async () => {
  const { admin, newUser, signIn } = await organisation();
  const params = { id: await newUser('kim', { email: kim.email }) };
  expect(await admin.must(singleSignOnApi.identity, { params })).toBeNull();
  const first = await signIn(kim);
  expect(await admin.must(singleSignOnApi.identity, { params })).toMatchObject({ subject: kim.sub });

  await admin.must(singleSignOnApi.unlink, { params });
  expect((await first.call(accountApi.me)).status).toBe(401);
  expect(await signIn({ ...kim, sub: 'new' })).toMatchObject({ username: 'kim' });
});

const newcomers = {
  roleClaim: 'realm.groups',
  roles: [
    { value: 'leads', code: 'admin' },
    { value: 'owners', code: 'ROOT' },
    { value: 'drivers', code: 'STAFF' },
  ],
  department: 'North',
};

test('a new person gets the roles of their claim, never ROOT, and a name that is free', async () => {
  const { server, admin, newDepartment, newUser, signIn } = await organisation({ newcomers });
  const inGroups = (groups) => ({ ...kim, name: '金敏', realm: { groups } });
  expect(await signIn(inGroups('drivers'))).toMatch(/North, does not exist/);
  const deptId = await newDepartment('North');
  await newUser('Kim');
  for (const groups of [undefined, ['owners'], ['ADMIN']])
    expect(await signIn(inGroups(groups))).toMatch(/given no role/);

  const claims = inGroups(['owners', 'leads', 'drivers']);
  const account = { username: 'kim2', nickname: '金敏', roles: ['ADMIN', 'STAFF'], deptId };
  expect(await Promise.all([signIn(claims), signIn(claims)])).toMatchObject([account, account]);
  const { list } = await admin.must(logApi.page, { query: { keywords: 'kim2' } });
  expect(JSON.stringify(list)).toMatch(/Add user 金敏 \(kim2\) at their first single sign-on/);

  const singleSignOn = { ...standIn.singleSignOn, newcomers: { roles: [], defaultRole: 'STAFF' } };
  await server.restart({ singleSignOn });
  const lee = { sub: 'sub-lee', email: 'l@example.com', email_verified: 'true', preferred_username: 'lee' };
  expect(await signIn(lee)).toMatchObject({ username: 'lee', nickname: 'lee', roles: ['STAFF'] });
});

test('a deleted person is not added again, and comes back with their account', async () => {
  const { admin, newUser, signIn } = await organisation({ newcomers: { roles: [], defaultRole: 'STAFF' } });
  const { userId } = await signIn(kim);
  const lee = await newUser('lee', { email: 'lee@example.com' });
  await admin.must(userApi.remove, { params: { ids: `${userId},${lee}` } });
  expect(await signIn({ ...kim, email: 'renamed@example.com' })).toMatch(/deleted/);
  expect(await signIn({ ...kim, sub: 'sub-lee', email: 'lee@example.com' })).toMatch(/deleted/);

  await admin.must(binApi.restore, { params: { id: userId } });
  expect(await signIn({ sub: kim.sub })).toMatchObject({ userId });
  await admin.must(userApi.remove, { params: { ids: userId } });
  const rehired = await newUser('kim.lee', { email: kim.email });
  expect(await signIn(kim)).toMatchObject({ userId: rehired });
});

test('it ends a temporary password, which nobody then has to change', async () => {
  const { server, admin, newUser, signIn } = await organisation();
  const [id, password] = [await newUser('kim', { email: kim.email }), 'told on a slip of paper'];
  await admin.must(userApi.resetPassword, { params: { id }, body: { password } });
  const { accessToken: token } = await server.signIn('kim', password);

  expect(await signIn(kim)).toMatchObject({ mustChangePassword: false });
  expect((await server.call(accountApi.me, {}, { token })).status).toBe(401);
  await expect(server.signIn('kim', password)).rejects.toThrow(/Wrong/);
});

test('a fresh visit stands in for a password, and two-factor sign-in then follows the provider', async () => {
  const { server, newUser, signIn, finish } = await organisation();
  await newUser('kim', { email: kim.email });
  const [here, elsewhere] = [await signIn(kim), await signIn(kim)];
  const confirm = async (body) => (await here.call(singleSignOnApi.confirm, { body })).msg;
  const enrol = (session, { secret }) => session.call(twoFactorApi.enrol, { body: { password: secret } });
  expect(await confirm(await comeBack(server, kim))).toMatch(/Start again/);
  expect(await confirm(await comeBack(server, { sub: 'sub-lee' }, 'required'))).toMatch(/someone else/);

  const visit = await comeBack(server, kim, 'required');
  expect((await enrol(here, visit)).code).toBe(codes.invalid);
  await confirm(visit);
  expect((await enrol(elsewhere, visit)).code).toBe(codes.invalid);
  expect((await finish(visit)).code).toBe(codes.signInRefused);
  const totp = URI.parse((await enrol(here, visit)).data.uri);
  const code = () => totp.generate({ timestamp: server.clock.now() });
  await here.call(twoFactorApi.confirm, { body: { code: code() } });

  server.clock.advance(minute);
  const body = await comeBack(server, kim);
  expect((await finish(body)).code).toBe(codes.otpRequired);
  expect((await finish({ ...body, otp: 'wrong' })).code).toBe(codes.otpWrong);
  const last = { ...body, otp: code() };
  expect([(await finish(last)).status, (await finish(last)).status]).toEqual([200, 200]);
});

test('with passwords off, only ROOT has one, and no answer tells who else exists', async () => {
  const { server, admin, edit, setAdminsEmail } = await organisation({ isPasswordForRootOnly: true });
  const { id, password } = await server.addUser({ username: 'kim' });
  await edit(id, { email: kim.email });
  await setAdminsEmail('root@example.com');
  const login = (username) => server.call(authApi.login, { body: { username, password } });
  const refusal = await login('kim');
  expect(refusal).toMatchObject({ code: codes.wrongCredentials, msg: expect.stringMatching(/Acme ID/) });
  expect([await login('nobody'), await login('admin')]).toEqual([refusal, refusal]);

  const reset = await admin.call(userApi.resetPassword, { params: { id }, body: { password } });
  expect(reset.msg).toMatch(/turned off/);

  for (const username of ['kim', 'nobody', 'admin'])
    expect((await server.call(recoveryApi.forgot, { body: { username } })).status).toBe(200);
  await expect.poll(() => server.sent.map(({ to }) => to)).toEqual(['root@example.com']);
});
