import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { fastify } from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { chatApi } from '#contract/chat';
import { limits } from '#contract/limits';
import { scene } from '../../tests/support/server-scene';
import { openSocket } from '../../tests/support/server-socket';
import { inProcessBus } from '../db/bus';
import { holdersAmong } from '../modules/access/grants';
import { serveBroker } from './broker';
import { chatRelay } from './chat-relay';
import { entrance } from './entrance';

test('a user at the cap is refused one more connection, in words that do not blame the token', async () => {
  const { server, admin, signedIn } = await scene();
  const url = await server.listen();
  async function attempt({ accessToken }) {
    const client = await openSocket(url);
    client.connect(accessToken);
    await once(client.socket, 'message');
    return client;
  }
  const tabs = await Promise.all(Array.from({ length: limits.socketsOfUser }, () => attempt(admin)));
  const otherDevice = await server.signIn();

  // The console renews its token at once if an ERROR says "Unauthorized" or "Token", and otherwise waits.
  expect((await attempt(otherDevice)).error()).toBe('One user may have at most 100 connections');
  expect((await attempt(await signedIn({ username: 'kim' }))).error()).toBeUndefined();
  expect(tabs.filter((tab) => tab.error())).toEqual([]);

  tabs[0].socket.terminate();
  await expect.poll(async () => (await attempt(otherDevice)).error()).toBeUndefined();
});

test('sockets that never sign in make way for new ones, oldest first', () => {
  const door = entrance(() => Promise.resolve(undefined), 2);
  const sockets = Array.from({ length: 4 }, () => ({ terminate: vi.fn() }));
  door.enter(sockets[0]);
  door.leave(sockets[0]);
  for (const socket of sockets.slice(1)) door.enter(socket);
  expect(sockets.map(({ terminate }) => terminate.mock.calls.length)).toEqual([0, 1, 0, 0]);
});

test('a session that ends during its check is refused, and the others are not checked again', async () => {
  const identify = vi.fn((sessionId) => Promise.resolve({ userId: 'kim', sessionId }));
  const door = entrance(identify);
  const checks = Promise.all([door.identify('a'), door.identify('b')]);
  door.onSessionEnded('a');
  expect(await checks).toEqual([undefined, { userId: 'kim', sessionId: 'b' }]);
  expect(identify).toHaveBeenCalledTimes(2);
});

function room(people) {
  const userIds = Array.from({ length: people }, (_, at) => `user${at}`);
  const members = new Set(userIds);
  /** For each send: who got it, and its messages. */
  const sends = [];
  const jobs = [];
  const wiring = {
    findMessages: vi.fn((ids) => Promise.resolve(ids.map((id) => ({ id })))),
    membersAmong: (asked) => Promise.resolve(asked.filter((userId) => members.has(userId))),
    onlineUsers: () => userIds,
    sendTo(to, { framesFor }) {
      const text = String(framesFor({ id: '0', acknowledges: false }));
      sends.push({ to, ids: Array.from(text.matchAll(/"id":"(\w+)"/g), ([, id]) => id) });
    },
    onOverflow: vi.fn(),
    onFault: vi.fn(),
    background: (work) => jobs.push(work),
  };
  const settle = () => Promise.all(jobs.splice(0).map((work) => work()));
  return { ...wiring, relay: chatRelay(wiring), members, sends, settle };
}

const messageIds = (count) => Array.from({ length: count }, (_, at) => `m${at}`);

test('300 messages to 1,000 people take three queries and three sends each, and keep their order', async () => {
  const { relay, findMessages, sends, settle } = room(1000);
  for (const id of messageIds(300)) relay.pass(id);
  await settle();
  expect(findMessages).toHaveBeenCalledTimes(3);
  expect(sends.map(({ to }) => to.length)).toEqual([1000, 1000, 1000]);
  expect(sends.flatMap(({ ids }) => ids)).toEqual(messageIds(300));
});

test('in a small room each message travels alone, and none overtakes the loss of a right', async () => {
  const { relay, members, sends, settle } = room(2);
  for (const id of ['a', 'b']) relay.pass(id);
  await settle();
  members.delete('user0');
  relay.forget('user0');
  relay.pass('c');
  await settle();
  expect(sends.map(({ to, ids }) => `${ids} ${to}`)).toEqual(['a user0,user1', 'b user0,user1', 'c user1']);
});

test('messages that pile up are dropped, and the listeners are made to catch up', async () => {
  const { relay, onOverflow, sends, settle } = room(1);
  for (const id of messageIds(5002)) relay.pass(id);
  await settle();
  expect(onOverflow).toHaveBeenCalledOnce();
  expect(sends.flatMap(({ ids }) => ids)).toEqual(['m5001']);
});

test('holders are found among more users than one statement can name', async () => {
  const { server } = await scene();
  const [member] = await server.addUsers(1);
  const userIds = [...Array.from({ length: 70_000 }, (_, at) => `nobody${at}`), member];
  expect(await holdersAmong(server.db, chatApi.history.access, userIds)).toEqual([member]);
});

test('an announcement that is still waiting when the app closes asks the database nothing', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const [app, bus, logReadersAmong] = [fastify(), inProcessBus(), vi.fn(() => Promise.resolve([]))];
  await serveBroker(app, { bus, logReadersAmong, chat: {} });
  async function askedAfterWaiting() {
    vi.advanceTimersByTime(1000);
    await setImmediate();
    return logReadersAmong.mock.calls.length;
  }

  bus.publish({ type: 'logged' });
  expect(await askedAfterWaiting()).toBe(1);
  bus.publish({ type: 'logged' });
  await app.close();
  expect(await askedAfterWaiting()).toBe(1);
});
