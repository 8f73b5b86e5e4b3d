import { expect, onTestFinished, test, vi } from 'vitest';
import { authApi } from '#contract/auth';
import { scene } from '../../../tests/support/server-scene';
import { day, second } from '../../clock';
import { requestLimiter } from './rate-limit';

test('an allowance is back when it was said to be, whatever the date does', () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  let elapsedMs = 0;
  const count = requestLimiter(1, () => elapsedMs);
  const waitOf = (caller) => {
    try {
      return count({ caller });
    } catch (refusal) {
      return refusal.details.retryAfterSeconds;
    }
  };

  expect(waitOf('kim')).toBeUndefined();
  vi.setSystemTime(Date.now() - day);
  elapsedMs += 20 * second;
  expect([waitOf('kim'), waitOf('lee')]).toEqual([40, undefined]);
  elapsedMs += 40 * second;
  expect([waitOf('kim'), waitOf('lee')]).toEqual([undefined, 20]);
});

const loops = {
  'the token of an ended session': (dead) => [authApi.refresh, { refreshToken: dead.refreshToken }],
  'made-up tokens': () => [authApi.refresh, { refreshToken: crypto.randomUUID() }],
  'no token': () => [authApi.refresh, {}],
  'an old password': () => [authApi.login, { username: 'script', password: 'last year’s' }],
  'a malformed sign-in': () => [authApi.login, { user: 'script' }],
};

test.for(Object.keys(loops))(
  'a script that repeats %s is stopped, and nobody else at its address',
  async (name) => {
    const { server, admin } = await scene({ requestsPerMinute: 10 });
    await server.db
      .updateTable('config')
      .set({ configValue: 'off' })
      .where('configKey', '=', 'auth.captcha')
      .execute();
    const dead = await server.signIn();
    await server.call(authApi.logout, {}, { token: dead.accessToken });

    let last;
    for (let count = 0; count < 25; count++) {
      const [endpoint, body] = loops[name](dead);
      last = await server.call(endpoint, { body });
    }
    expect(last).toMatchObject({ status: 429, msg: expect.stringContaining('Too many requests') });

    await admin.must(authApi.captcha);
    await server.signIn();
    await admin.must(authApi.refresh, { body: { refreshToken: admin.refreshToken } });
    expect(await admin.call(authApi.logout)).toMatchObject({ status: 200 });
  },
);

test('sign-ins under ever new names share their address’s allowance', async () => {
  const { server } = await scene({ requestsPerMinute: 10 });
  const statuses = [];
  for (let count = 0; count < 11; count++) {
    const body = { username: `name${count}`, password: 'a guess' };
    statuses.push((await server.call(authApi.login, { body }, { address: '192.0.2.1' })).status);
  }
  expect(statuses).toEqual([...Array(10).fill(400), 429]);
});
