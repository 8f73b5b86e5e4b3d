import { expect, test } from 'vitest';
import { accountApi } from '#contract/account';
import { authApi } from '#contract/auth';
import { SessionEnded, Unreachable } from '@/api/errors';
import { lost } from '../support/device/link';
import { deviceScene } from '../support/device/scene';

const minuteMs = 60_000;
const isRefresh = (url) => url.includes(authApi.refresh.path);

test('five calls from each of three tabs share one refresh, round after round', async () => {
  const { server, device, wire } = await deviceScene();
  let refreshes = 0;
  const link = (url, init) => {
    if (isRefresh(url)) refreshes++;
    return wire(url, init);
  };
  const tabs = Array.from({ length: 3 }, () => device.connect(link));

  for (let round = 1; round <= 20; round++) {
    server.clock.advance(16 * minuteMs);
    await Promise.all(
      tabs.flatMap(({ client }) => Array.from({ length: 5 }, () => client.call(accountApi.me))),
    );
    expect(refreshes).toBe(round);
  }
});

test.for([
  ['5 seconds', 5000],
  ['10 minutes', 10 * minuteMs],
  ['a week', 7 * 24 * 60 * minuteMs],
])('a refresh whose reply was lost can be repeated %s later', async ([, ms]) => {
  const { server, device, wire } = await deviceScene();
  server.clock.advance(16 * minuteMs);
  const { client } = device.connect((url, init) =>
    isRefresh(url) ? wire(url, init).then(lost) : wire(url, init),
  );
  await expect(client.call(accountApi.me)).rejects.toBeInstanceOf(Unreachable);
  expect(client.reachability.isOffline()).toBe(true);

  server.clock.advance(ms);
  expect(await device.client.call(accountApi.me)).toMatchObject({ username: 'admin' });
});

test('a refresh token used again long after its successor ends that session and no other', async () => {
  const { server, device, admin } = await deviceScene();
  const { refreshToken } = await device.vault.read();
  server.clock.advance(16 * minuteMs);
  await device.client.call(accountApi.me);
  server.clock.advance(2 * minuteMs);
  await server.call(authApi.refresh, { body: { refreshToken } });

  await expect(device.client.call(accountApi.me)).rejects.toBeInstanceOf(SessionEnded);
  expect(await device.vault.read()).toBeUndefined();
  const other = await server.call(authApi.refresh, { body: { refreshToken: admin.refreshToken } });
  expect(other.status).toBe(200);
});

test.for([
  [502, 'Bad Gateway'],
  [500, '{"code":"B0001","msg":"Fault"}'],
  [429, '{"code":"A0502","msg":"Too many"}'],
])('a refresh answered with %i signs nobody out', async ([status, body]) => {
  const { server, device, wire } = await deviceScene();
  const before = await device.vault.read();
  server.clock.advance(16 * minuteMs);
  const { client } = device.connect(async (url, init) =>
    isRefresh(url) ? new Response(body, { status }) : wire(url, init),
  );

  await expect(client.call(accountApi.me)).rejects.not.toBeInstanceOf(SessionEnded);
  expect(await device.vault.read()).toEqual(before);
});

test('a request is retried once, and no more', async () => {
  const { device, wire } = await deviceScene();
  let tries = 0;
  const { client } = device.connect(async (url, init) => {
    if (isRefresh(url)) return wire(url, init);
    tries++;
    return Response.json({ code: 'A0230', msg: 'Expired' }, { status: 401 });
  });
  await expect(client.call(accountApi.me)).rejects.toMatchObject({ code: 'A0230' });
  expect(tries).toBe(2);
});
