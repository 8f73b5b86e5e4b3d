import { URI } from 'otpauth';
import { describe, expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { codes } from '#contract/codes';
import { limits } from '#contract/limits';
import { recoveryApi } from '#contract/recovery';
import { twoFactorApi } from '#contract/two-factor';
import { scene } from '../tests/support/server-scene';
import { day, minute, second } from './clock';
import { trustTime } from './trusted-time';

/** A server whose clock moves only when it is told to. */
async function stage(captcha = 'off') {
  const { server, admin, signedIn } = await scene();
  let now = Date.now();
  Object.assign(server.clock, { now: () => now, advance: (ms) => void (now += ms) });
  await server.db
    .updateTable('config')
    .set({ configValue: captcha })
    .where('configKey', '=', 'auth.captcha')
    .execute();

  async function post({ path }, payload) {
    const answer = await server.app.inject({ method: 'POST', url: `/prod-api${path}`, payload });
    return { ...answer.json(), waitMs: Number(answer.headers['retry-after'] ?? 0) * second };
  }

  /** The wait that a call is told must be no longer than `longestMs`, and over when it was said to be. */
  async function expectTrueWait(call, longestMs) {
    const { waitMs } = await call();
    expect(waitMs).toBeLessThanOrEqual(longestMs);
    server.clock.advance(waitMs);
    expect(await call()).toMatchObject({ waitMs: 0 });
    return waitMs;
  }

  return {
    server,
    admin,
    signedIn,
    post,
    expectTrueWait,
    jump: (ms) => server.clock.advance(ms),
    /** As if the server had run, and believed its clock, for that long. */
    pass: (ms) => trustTime(server.db, (now += ms)),
    signIn: (fields = {}) =>
      post(authApi.login, { username: 'admin', password: server.adminPassword, ...fields }),
    refresh: ({ refreshToken }) => server.call(authApi.refresh, { body: { refreshToken } }),
    statusWith: async ({ accessToken }) =>
      (await server.call(accountApi.me, {}, { token: accessToken })).status,
  };
}

describe.for([1, 365])('after the clock was %i days ahead', (days) => {
  const aheadMs = days * day;

  test('wrong passwords cost their usual wait', async () => {
    const { jump, signIn, expectTrueWait } = await stage();
    jump(aheadMs);
    for (let count = 0; count < 5; count++) await signIn({ password: 'a guess' });
    jump(-aheadMs);
    expect(await expectTrueWait(signIn, 5 * second)).toBe(5 * second);
  });

  test('a captcha is asked for no longer than usual, and one from then is void', async () => {
    const { server, jump, signIn } = await stage('adaptive');
    jump(aheadMs);
    for (const username of ['a', 'b', 'c']) await signIn({ username });
    await server.call(authApi.captcha);
    const { key, answer } = await server.db.selectFrom('captchas').selectAll().executeTakeFirst();
    jump(-aheadMs);
    expect((await signIn({ captchaKey: key, captchaCode: answer })).code).toBe(codes.captchaExpired);
    jump(30 * minute);
    expect((await signIn()).code).toBe(codes.success);
  });

  test('a code from then is void, and another can be sent', async () => {
    const { server, jump, post, expectTrueWait } = await stage();
    await server.db.updateTable('users').set({ email: 'admin@example.com' }).execute();
    const forgot = () => post(recoveryApi.forgot, { username: 'admin' });
    jump(aheadMs);
    await forgot();
    await expect.poll(() => server.sent).toHaveLength(1);
    jump(-aheadMs);
    const reset = { username: 'admin', code: server.sent[0].code, newPassword: 'harbour lantern maple' };
    expect((await post(recoveryApi.reset, reset)).data.fields).toHaveProperty('code');
    expect([(await forgot()).code, await expectTrueWait(forgot, minute)]).toEqual([codes.success, minute]);
  });

  async function withAuthenticator() {
    const scenery = await stage();
    const { server, admin } = scenery;
    const { uri } = await admin.must(twoFactorApi.enrol, { body: { password: server.adminPassword } });
    const code = () => URI.parse(uri).generate({ timestamp: server.clock.now() });
    await admin.must(twoFactorApi.confirm, { body: { code: code() } });
    return { ...scenery, code };
  }

  test('wrong codes lock an account for a day at most', async () => {
    const { jump, signIn, post, code, expectTrueWait } = await withAuthenticator();
    jump(aheadMs);
    for (let count = 0; count < limits.wrongCodesPerDay; count++) await signIn({ otp: 'wrong' });
    jump(-aheadMs);
    expect(await expectTrueWait(() => signIn({ otp: code() }), day)).toBe(day);

    jump(aheadMs);
    for (let count = 0; count < limits.wrongCodesPerDay; count++) await signIn({ otp: 'wrong' });
    jump(-aheadMs);
    const forgot = () => post(recoveryApi.forgot, { username: 'admin' });
    await forgot();
    expect(await expectTrueWait(forgot, day)).toBe(day);
  });

  test('an authenticator works, and each of its codes still once', async () => {
    const { jump, signIn, code } = await withAuthenticator();
    jump(aheadMs);
    expect((await signIn({ otp: code() })).code).toBe(codes.success);
    jump(minute - aheadMs);
    const twice = [await signIn({ otp: code() }), await signIn({ otp: code() })];
    expect(twice.map((answer) => answer.code)).toEqual([codes.success, codes.otpWrong]);
  });

  test('an access token from then is refused, and its session renews it', async () => {
    const { admin, jump, refresh, statusWith } = await stage();
    jump(aheadMs);
    const { data: ahead } = await refresh(admin);
    expect(await statusWith(ahead)).toBe(200);
    jump(-aheadMs);
    expect(await statusWith(ahead)).toBe(401);
    expect(await statusWith((await refresh(ahead)).data)).toBe(200);
  });

  test('a spent refresh token gets one more minute, not until then', async () => {
    const { admin, jump, refresh, statusWith } = await stage();
    jump(aheadMs);
    await statusWith((await refresh(admin)).data);
    jump(-aheadMs);
    expect((await refresh(admin)).status).toBe(200);
    jump(61 * second);
    expect((await refresh(admin)).status).toBe(401);
  });

  test('a session that was last seen then idles out as usual', async () => {
    const { admin, jump, pass, refresh, signIn } = await stage();
    jump(aheadMs);
    const { data: ahead } = await refresh(admin);
    jump(-aheadMs);
    await signIn();
    await pass(30 * day);
    expect((await refresh(ahead)).status).toBe(401);
  });
});

test.for([365, -365])('a clock that is %i days off signs nobody out, then or afterwards', async (days) => {
  const jumpMs = days * day;
  const { server, admin, jump, refresh, statusWith } = await stage();
  const unused = await server.signIn();
  const { data: before } = await refresh(admin);
  await statusWith(before);

  jump(jumpMs);
  expect(await statusWith(before)).toBe(401);
  // A second tab, which was renewing just as the clock jumped.
  expect((await refresh(admin)).status).toBe(200);
  const { data: during } = await refresh(before);
  expect(await statusWith(during)).toBe(200);
  const begun = await server.signIn();

  jump(-jumpMs);
  for (const tokens of [during, unused, begun])
    expect(await statusWith((await refresh(tokens)).data)).toBe(200);
});
