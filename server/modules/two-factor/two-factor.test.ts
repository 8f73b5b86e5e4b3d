import { URI } from 'otpauth';
import { expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { profileApi } from '#contract/profile';
import { recoveryApi } from '#contract/recovery';
import { twoFactorApi } from '#contract/two-factor';
import { userApi } from '#contract/users';
import { keyed, scene } from '../../../tests/support/server-scene';
import { day, minute, second } from '../../clock';

async function enrolled() {
  const stage = await scene();
  const { server } = stage;
  const kim = await stage.signedIn({ username: 'kim', perms: ['sys:log:query'] });
  const { password } = kim;
  const { uri, secret } = await kim.must(twoFactorApi.enrol, { body: { password } }, keyed('a'));
  // A secret that is not yet confirmed asks for nothing.
  const elsewhere = await server.signIn('kim', password);

  const codeAt = (laterMs = 0) => URI.parse(uri).generate({ timestamp: server.clock.now() + laterMs });
  const first = codeAt();
  const { recoveryCodes } = await kim.must(twoFactorApi.confirm, { body: { code: first } }, keyed('b'));
  const signIn = async (otp, typed = password) =>
    (await server.call(authApi.login, { body: { username: 'kim', password: typed, otp } })).code;
  return { ...stage, kim, elsewhere, secret, first, codeAt, recoveryCodes, signIn };
}

test('signing in takes the password and a fresh code, which works once', async () => {
  const { server, elsewhere, first, codeAt, signIn } = await enrolled();
  expect((await server.call(accountApi.me, {}, { token: elsewhere.accessToken })).status).toBe(401);
  expect(await signIn()).toBe(codes.otpRequired);
  for (const otp of [first, codeAt(3 * minute), 'é23456']) expect(await signIn(otp)).toBe(codes.otpWrong);

  const next = codeAt(30 * second);
  expect(await signIn(next, 'not the password')).toBe(codes.wrongCredentials);
  const both = await Promise.all([signIn(next), signIn(next)]);
  expect(new Set(both)).toEqual(new Set([codes.success, codes.otpWrong]));
});

test('one captcha does for both steps, until a password is wrong', async () => {
  const { server, kim, codeAt, signIn } = await enrolled();
  await server.db
    .updateTable('config')
    .set({ configValue: 'always' })
    .where('configKey', '=', 'auth.captcha')
    .execute();
  async function firstStep() {
    const { captchaKey } = (await server.call(authApi.captcha)).data;
    const { answer } = await server.db
      .selectFrom('captchas')
      .selectAll()
      .where('key', '=', captchaKey)
      .executeTakeFirst();
    const body = { username: 'kim', password: kim.password, captchaKey, captchaCode: answer };
    expect((await server.call(authApi.login, { body })).code).toBe(codes.otpRequired);
  }

  await firstStep();
  expect(await signIn('000000', 'not the password')).toBe(codes.wrongCredentials);
  expect(await signIn(codeAt(30 * second))).toBe(codes.captchaWrong);
  await firstStep();
  expect(await signIn(codeAt(3 * minute))).toBe(codes.otpWrong);
  expect(await signIn(codeAt(30 * second))).toBe(codes.success);
  expect(await signIn('000000')).toBe(codes.captchaWrong);
});

test('a recovery code works once, in any spelling, until the set is replaced', async () => {
  const { kim, recoveryCodes, signIn } = await enrolled();
  expect(await signIn(recoveryCodes[0].toUpperCase().replaceAll('-', ' '))).toBe(codes.success);
  expect(await signIn(recoveryCodes[0])).toBe(codes.otpWrong);
  expect((await kim.must(profileApi.read)).twoFactor).toEqual({ recoveryCodesLeft: 9 });

  const fresh = await kim.must(twoFactorApi.replaceRecoveryCodes, { body: { password: kim.password } });
  expect([await signIn(recoveryCodes[1]), await signIn(fresh.recoveryCodes[1])]).toEqual([
    codes.otpWrong,
    codes.success,
  ]);
});

test('after twenty wrong codes only a recovery code works, for a day', async () => {
  const { server, codeAt, recoveryCodes, signIn } = await enrolled();
  const answers = await Promise.all(Array.from({ length: 25 }, () => signIn('wrong')));
  expect(answers.filter((code) => code === codes.otpWrong)).toHaveLength(20);
  expect(await signIn(codeAt(30 * second))).toBe(codes.tooManyRequests);
  expect(await signIn(recoveryCodes[0])).toBe(codes.success);
  server.clock.advance(day);
  expect(await signIn(codeAt())).toBe(codes.success);
});

test('wrong guesses at an email code lock nobody out, and a right one leaves two-factor on', async () => {
  const { server, admin, kim, codeAt, signIn } = await enrolled();
  await admin.must(userApi.update, { params: { id: kim.id }, body: { email: 'kim@example.com' } });
  const forgot = () => server.call(recoveryApi.forgot, { body: { username: 'kim' } });
  const newPassword = 'harbour lantern maple';
  const reset = (code) => server.call(recoveryApi.reset, { body: { username: 'kim', code, newPassword } });
  await forgot();
  await reset(await vi.waitUntil(() => server.sent[0]?.code));
  expect(await signIn(undefined, newPassword)).toBe(codes.otpRequired);

  for (let round = 0; round < 5; round++) {
    server.clock.advance(minute);
    await forgot();
    for (let tried = 0; tried < 5; tried++) await reset('wrong');
  }
  expect(await signIn(codeAt(), newPassword)).toBe(codes.success);
});

test('each change asks for the password, and an active secret is never replaced', async () => {
  const { kim, signIn } = await enrolled();
  for (const name of ['enrol', 'replaceRecoveryCodes', 'turnOff']) {
    const { data } = await kim.call(twoFactorApi[name], { body: { password: 'a guess' } });
    expect(data.fields, name).toHaveProperty('password');
  }
  const body = { password: kim.password };
  expect((await kim.call(twoFactorApi.enrol, { body })).msg).toMatch(/already on/);
  await kim.must(twoFactorApi.turnOff, { body });
  expect(await signIn()).toBe(codes.success);
});

test('an administrator clears it for others, but not for themselves or anyone stronger', async () => {
  const { admin, kim, signedIn, signIn } = await enrolled();
  const desk = await signedIn({ username: 'desk', perms: ['sys:user:reset-password'] });
  for (const { id } of [desk, kim])
    expect((await desk.call(twoFactorApi.clear, { params: { id } })).status).toBe(403);
  expect((await admin.must(userApi.page, { query: { keywords: 'kim' } })).list).toMatchObject([
    { twoFactor: 1 },
  ]);

  await admin.must(twoFactorApi.clear, { params: { id: kim.id } });
  expect(await signIn()).toBe(codes.success);
});

test('neither the log nor a receipt holds a secret, and recovery codes are not stored readable', async () => {
  const { server, kim, secret, recoveryCodes, signIn } = await enrolled();
  await signIn(recoveryCodes[0]);
  await signIn(recoveryCodes[0]);
  const rows = ['auditLog', 'receipts', 'recoveryCodes'].map((table) =>
    server.db.selectFrom(table).selectAll().execute(),
  );
  const stored = JSON.stringify(await Promise.all(rows));
  const secrets = [
    secret,
    kim.password,
    ...recoveryCodes.flatMap((code) => [code, code.replaceAll('-', '')]),
  ];
  expect(secrets.filter((one) => stored.includes(one))).toEqual([]);
});
