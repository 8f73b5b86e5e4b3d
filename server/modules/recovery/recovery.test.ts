import { expect, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { recoveryApi } from '#contract/recovery';
import { userApi } from '#contract/users';
import { scene } from '../../../tests/support/server-scene';
import { minute } from '../../clock';

const newPassword = 'harbour lantern maple';

async function withKim(options) {
  const stage = await scene(options);
  const { server } = stage;
  return {
    ...stage,
    id: await stage.newUser('kim', { email: 'kim@example.com' }),
    forgot: (username) => server.call(recoveryApi.forgot, { body: { username } }),
    reset: (username, code, password = newPassword) =>
      server.call(recoveryApi.reset, { body: { username, code, newPassword: password } }),
    nextCode: () => vi.waitUntil(() => server.sent.shift()?.code),
  };
}

test('a code sets a first password, and later a forgotten one, which ends the sessions', async () => {
  const { server, forgot, reset, nextCode } = await withKim();
  await forgot('KIM');
  const code = await nextCode();
  expect((await reset('kim', code, 'passwordpassword')).data.fields).toHaveProperty('newPassword');
  expect((await reset('kim', code)).status).toBe(200);
  expect((await reset('kim', code, 'a second use of it')).status).toBe(400);

  const { accessToken: token } = await server.signIn('kim', newPassword);
  expect((await server.call(accountApi.me, {}, { token })).data.mustChangePassword).toBe(false);
  server.clock.advance(minute);
  await forgot('kim');
  await reset('kim', await nextCode(), 'quite another password');
  expect((await server.call(accountApi.me, {}, { token })).status).toBe(401);
});

test('every name gets the same answers, up to the day’s limit', async () => {
  const { server, newUser, forgot, reset } = await withKim();
  await newUser('unreachable');
  await newUser('disabled', { email: 'disabled@example.com', status: 0 });
  async function answersFor(name) {
    const answers = [await reset(name, 'early')];
    for (let round = 0; round < 4; round++) {
      answers.push(await forgot(name), await forgot(name));
      for (let tried = 0; tried < 6; tried++) answers.push(await reset(name, 'wrong'));
      server.clock.advance(minute);
    }
    return answers.map(({ status, code, msg }) => [status, code, msg.replace(/\d+ s$/, '')].join());
  }

  const real = await answersFor('kim');
  expect(real.at(-1)).toMatch(/^429.*15 a day/);
  for (const name of ['nobody', 'unreachable', 'disabled'])
    expect(await answersFor(name), name).toEqual(real);
  expect(new Set(server.sent.map(({ to }) => to))).toEqual(new Set(['kim@example.com']));
});

test('the answer does not wait for the mail', async () => {
  let deliver;
  const send = vi.fn(() => new Promise((resolve) => (deliver = resolve)));
  const { forgot } = await withKim({ channels: { EMAIL: { send } } });
  expect((await forgot('kim')).status).toBe(200);
  await vi.waitUntil(() => deliver);
  deliver();
});

test.each([{ email: 'new@example.com' }, { status: 0 }])(
  'a code is void after the change %j',
  async (body) => {
    const { admin, id, forgot, reset, nextCode } = await withKim();
    await forgot('kim');
    const code = await nextCode();
    await admin.must(userApi.update, { params: { id }, body });
    expect((await reset('kim', code)).status).toBe(400);
  },
);
