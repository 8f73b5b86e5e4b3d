import { Client, StompHeaders } from '@stomp/stompjs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { authApi } from '#contract/auth';
import { departmentApi } from '#contract/departments';
import { dictionaryApi } from '#contract/dictionaries';
import { heartbeatMs } from '#contract/live';
import { dataScopes } from '#contract/roles';
import { userApi } from '#contract/users';
import { scene } from '../../tests/support/server-scene';
import { listenTo, liveUrl, openSocket } from '../../tests/support/server-socket';
import { minute } from '../clock';

async function live() {
  const stage = await scene();
  return { ...stage, url: await stage.server.listen() };
}

test('a stock STOMP client hears of every dictionary write, and of both codes on a rename', async () => {
  const { admin, url, newDictionary, newItem } = await live();
  const heard = [];
  const client = new Client();
  client.webSocketFactory = () => new WebSocket(liveUrl(url), ['v12.stomp', 'v11.stomp']);
  client.connectHeaders.Authorization = `Bearer ${admin.accessToken}`;
  const withReceipt = Object.assign(new StompHeaders(), { receipt: 'r' });
  onTestFinished(() => client.deactivate({ force: true }));
  await new Promise((subscribed) => {
    client.onConnect = () => {
      client.watchForReceipt('r', subscribed);
      client.subscribe('/topic/dict', ({ body }) => heard.push(JSON.parse(body)), withReceipt);
    };
    client.activate();
  });

  const id = await newDictionary('尺寸');
  await newItem('尺寸', 'L');
  await expect(newItem('尺寸', 'L')).rejects.toThrow('has this value');
  await admin.must(dictionaryApi.update, { params: { id }, body: { dictCode: 'size' } });
  await admin.must(dictionaryApi.remove, { params: { ids: id } });

  const expected = ['尺寸', '尺寸', '尺寸', 'size', 'size'].map((dictCode) => ({
    dictCode,
    timestamp: expect.any(Number),
  }));
  await expect.poll(() => heard).toEqual(expected);
});

test('a burst of changes is announced once for each collection', async () => {
  const { server, admin, url, newUser } = await live();
  const client = await listenTo(url, admin.accessToken, '/topic/changes');
  for (let count = 0; count < 50; count++) server.bus.publish({ type: 'changed', resource: 'departments' });
  await newUser('kim');
  // The sign-in before may be announced too.
  const heard = () => client.heard('/topic/changes').filter(({ resource }) => resource !== 'sessions');
  await expect.poll(heard).toEqual(['departments', 'users', 'people'].map((resource) => ({ resource })));
});

test('the online count comes on subscribing, and counts users rather than tabs', async () => {
  const { admin, url, signedIn } = await live();
  const kim = await signedIn({ username: 'kim' });
  const watcher = await listenTo(url, admin.accessToken, '/topic/online-count');
  const count = () => watcher.heard('/topic/online-count').at(-1);
  expect(count()).toBe(1);

  const tabs = [await listenTo(url, kim.accessToken), await listenTo(url, kim.accessToken)];
  for (const tab of tabs) await tab.flush();
  await expect.poll(count).toBe(2);

  await tabs[0].confirmed('DISCONNECT', {});
  await tabs[0].closed;
  expect(
    (await listenTo(url, admin.accessToken, '/topic/online-count')).heard('/topic/online-count')[0],
  ).toBe(2);
  tabs[1].socket.terminate();
  await expect.poll(count).toBe(1);
});

test('a socket outlives its access token, but not its user being disabled', async () => {
  const { server, url, signedIn } = await live();
  const kim = await signedIn({ username: 'kim' });
  const client = await listenTo(url, kim.accessToken, '/user/queue/session', '/topic/dict');
  server.clock.advance(20 * minute);
  await client.flush();

  const stale = await listenTo(url, kim.accessToken);
  await stale.closed;
  expect(stale.error()).toBe('Unauthorized');
  const { data: fresh } = await server.call(authApi.refresh, { body: { refreshToken: kim.refreshToken } });
  const again = await listenTo(url, fresh.accessToken, '/topic/dict');

  const token = (await server.signIn()).accessToken;
  await server.call(userApi.setStatus, { params: { id: kim.id }, query: { status: 0 } }, { token });
  await server.call(dictionaryApi.create, { body: { name: 'Late', dictCode: 'late' } }, { token });
  await Promise.all([client.closed, again.closed]);

  expect(client.frames.slice(-2).map((frame) => frame.body || frame.headers.message)).toEqual([
    '{"type":"ended"}',
    'Unauthorized',
  ]);
  expect([...client.heard('/topic/dict'), ...again.heard('/topic/dict')]).toEqual([]);
});

test('signing out closes the sockets of that session alone', async () => {
  const { server, admin, url } = await live();
  const here = await listenTo(url, admin.accessToken, '/user/queue/session');
  const there = await listenTo(url, (await server.signIn()).accessToken, '/user/queue/session');
  await admin.must(authApi.logout);

  await Promise.all([here.closed, there.flush()]);
  expect([here, there].map((client) => client.heard('/user/queue/session'))).toEqual([
    [{ type: 'ended' }],
    [],
  ]);
});

test('a user is told when their roles or their reach change', async () => {
  const { admin, url, roles, signedIn, newDepartment } = await live();
  const deptId = await newDepartment('North');
  const kim = await signedIn({ username: 'kim', deptId, dataScope: dataScopes.departmentAndBelow });
  const clients = [
    await listenTo(url, kim.accessToken, '/user/queue/session'),
    await listenTo(url, admin.accessToken, '/user/queue/session'),
  ];

  await admin.must(departmentApi.update, {
    params: { id: await newDepartment('Site') },
    body: { parentId: deptId },
  });
  await admin.must(userApi.update, { params: { id: kim.id }, body: { nickname: 'Kim' } });
  await admin.must(userApi.update, { params: { id: kim.id }, body: { roleIds: [roles.staff] } });

  for (const client of clients) await client.flush();
  expect(clients.map((client) => client.heard('/user/queue/session'))).toEqual([
    [{ type: 'rights' }, { type: 'rights' }],
    [],
  ]);
});

test('one user leaving as another arrives is announced, though the count stays', async () => {
  const { admin, url, signedIn } = await live();
  const [kim, lee] = [await signedIn({ username: 'kim' }), await signedIn({ username: 'lee' })];
  const watcher = await listenTo(url, admin.accessToken, '/topic/online-count');
  const [leaving, arriving] = [await listenTo(url, kim.accessToken), await openSocket(url)];
  const counts = () => watcher.heard('/topic/online-count');
  await expect.poll(() => counts().at(-1)).toBe(2);

  const before = counts().length;
  leaving.socket.terminate();
  arriving.connect(lee.accessToken);
  await expect.poll(() => counts().slice(before).at(-1)).toBe(2);
});

test('a tab whose timers sleep stays connected, while a dead link and a socket that never connects are dropped', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { admin, url } = await live();
  const [hidden, dead, idle] = [
    await openSocket(url),
    await openSocket(url, { autoPong: false }),
    await openSocket(url),
  ];
  const next = (client, event) => new Promise((resolve) => client.socket.once(event, resolve));
  for (const client of [hidden, dead]) {
    client.connect(admin.accessToken);
    await next(client, 'message');
  }
  expect(hidden.frames[0].headers['heart-beat']).toBe('4000,4000');

  for (let beat = 0; beat < 15; beat++) {
    vi.advanceTimersByTime(heartbeatMs);
    await next(hidden, 'ping');
    // The answer to our own ping shows that the server has read our pong.
    hidden.socket.ping();
    await next(hidden, 'pong');
  }
  await Promise.all([dead.closed, idle.closed]);
  expect([hidden.socket.readyState, hidden.heartbeats()]).toEqual([WebSocket.OPEN, 15]);
});
