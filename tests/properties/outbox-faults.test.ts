import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { accountApi } from '#contract/account';
import { userApi } from '#contract/users';
import { users } from '../support/device/changes';
import { openDevice } from '../support/device/device';
import { lost } from '../support/device/link';
import { deviceScene, standingOf } from '../support/device/scene';

const dayMs = 86_400_000;
const envelope = (status, code, headers = {}) =>
  Response.json({ code, data: null, msg: 'The reason' }, { status, headers });
const fault = () => envelope(500, 'B0001');

/** The server gets every write, and the device hears of none. */
const deaf = (wire) => (url, init) =>
  wire(url, init).then((reply) => (init.method === 'GET' ? reply : lost()));

test('a change sent ten times at once, and again after a restart, makes one record and one audit entry', async () => {
  const { server, device, wire, queue, hire, auditOf, userOf } = await deviceScene();
  const [{ recordId }] = await queue(hire('kim'));
  let statuses;
  await device
    .connect(async (url, init) => {
      const replies = await Promise.all(Array.from({ length: 10 }, () => wire(url, init)));
      statuses = replies.map(({ status }) => status);
      return lost();
    })
    .drain();
  await server.restart();
  await device.drain();

  expect(statuses).toEqual(Array(10).fill(200));
  expect(await device.entries()).toEqual([]);
  expect(await userOf(recordId)).toMatchObject({ username: 'kim' });
  expect(await auditOf(recordId)).toHaveLength(1);
});

describe('an answer that is no success keeps the change', () => {
  test.for([
    ['500', fault, 1000],
    ['503', () => envelope(503, 'B0001'), 0],
    ['a portal’s page', () => new Response('<!doctype html><title>Welcome</title>'), 0],
    ['a proxy’s 502', () => new Response('Bad Gateway', { status: 502 }), 0],
    ['half a body', () => new Response('{"code":"00000","data":{"id":"'), 0],
  ])('%s is tried again', async ([, answer, notBeforeMs]) => {
    const { device, wire, queue, hire, auditOf } = await deviceScene();
    const [{ recordId }] = await queue(hire('kim'));
    const faulty = device.connect(async (url, init) => (init.method === 'GET' ? wire(url, init) : answer()));

    expect(await faulty.drain()).toEqual({ kind: 'later', notBeforeMs });
    expect(await standingOf(device)).toEqual(['unsent']);
    expect(await device.drain()).toEqual({ kind: 'empty' });
    expect(await auditOf(recordId)).toMatchObject([{ outcome: '00000' }]);
  });

  test('a 200 with an error code is parked with its reason', async () => {
    const { device, queue, hire } = await deviceScene();
    await queue(hire('kim'));
    await device.connect(async () => envelope(200, 'B0001')).drain();
    expect(await device.entries()).toMatchObject([{ parked: { kind: 'refused', message: 'The reason' } }]);
  });
});

describe('server faults', () => {
  async function failingOnKim() {
    const stage = await deviceScene();
    const [, lee] = await stage.queue(stage.hire('kim'), stage.hire('lee'));
    const link = { answer: fault };
    const { drain } = stage.device.connect(async (url, init) =>
      init.body?.includes('kim') ? link.answer() : stage.wire(url, init),
    );
    async function tryTimes(count) {
      for (let tried = 0; tried < count; tried++) await drain();
    }
    return { ...stage, lee, link, tryTimes };
  }

  test('five in a row park the change, and the rest go on', async () => {
    const { device, lee, userOf, tryTimes } = await failingOnKim();
    await tryTimes(4);
    expect(await standingOf(device)).toEqual(['unsent', 'unsent']);
    await tryTimes(1);
    expect(await device.entries()).toMatchObject([{ parked: { kind: 'failing', message: 'The reason' } }]);
    expect(await userOf(lee.recordId)).toMatchObject({ username: 'lee' });
  });

  test('any other outcome starts the count again', async () => {
    const { device, link, tryTimes } = await failingOnKim();
    await tryTimes(4);
    link.answer = lost;
    await tryTimes(1);
    link.answer = fault;
    await tryTimes(4);
    expect(await standingOf(device)).toEqual(['unsent', 'unsent']);
  });

  test('park nothing while every call fails', async () => {
    const { device, queue, hire } = await deviceScene();
    await queue(hire('kim'));
    const { drain } = device.connect(async () => fault());
    for (let tried = 0; tried < 10; tried++) await drain();
    expect(await standingOf(device)).toEqual(['unsent']);
  });
});

describe('a change whose first send got no answer', () => {
  test.for([
    ['arrived', deaf],
    ['did not arrive', () => lost],
  ])('and %s cannot be undone, and is corrected by a second change', async ([, linkOver]) => {
    const { admin, device, wire, queue, hire } = await deviceScene();
    const [first] = await queue(hire('kim', { nickname: 'Kin' }));
    await device.connect(linkOver(wire)).drain();

    expect(await device.outbox.discard(first)).toBe(false);
    await queue(users.edit(first.body, { nickname: 'Kim' }));
    expect(await standingOf(device)).toEqual(['unsent', 'unsent']);
    await device.drain();

    expect(await device.entries()).toEqual([]);
    const { list } = await admin.must(userApi.page, { query: { keywords: 'ki' } });
    expect(list).toMatchObject([{ id: first.recordId, nickname: 'Kim' }]);
  });

  test('is parked as of unknown outcome after 80 days, unlike one that was never sent', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const { device, wire, queue, hire, auditOf } = await deviceScene();
    const [kim] = await queue(hire('kim'));
    await device.connect(deaf(wire)).drain();
    const [lee] = await queue(hire('lee'));

    vi.setSystemTime(Date.now() + 79 * dayMs);
    const away = device.connect(lost);
    away.client.reachability.lost();
    await away.drain();
    expect(await standingOf(device)).toEqual(['unsent', 'unsent']);

    vi.setSystemTime(Date.now() + 2 * dayMs);
    await device.signIn();
    await device.drain();
    expect(await device.entries()).toMatchObject([{ key: kim.key, parked: { kind: 'unknown' } }]);
    expect(await auditOf(lee.recordId)).toHaveLength(1);

    await device.outbox.retry(kim, 'en');
    await device.drain();
    expect(await device.entries()).toEqual([]);
    expect(await auditOf(kim.recordId)).toHaveLength(1);
  });
});

test('while the server is known to be away, a new change is not sent and can be undone', async () => {
  const { device, queue, hire } = await deviceScene();
  const link = vi.fn(lost);
  const { client, drain } = device.connect(link);
  await client.call(accountApi.me).catch(() => undefined);
  const [entry] = await queue(hire('kim'));

  expect(await drain()).toMatchObject({ kind: 'later' });
  expect(link).toHaveBeenCalledOnce();
  expect(await device.outbox.discard(entry)).toBe(true);
});

describe('a change goes out with its owner’s token only', () => {
  test('another account on the device neither sees nor sends it', async () => {
    const { server, device, wire, queue, hire, auditOf } = await deviceScene();
    const [{ recordId }] = await queue(hire('kim'));
    const other = await device.signIn(await server.addUser({ username: 'bo', perms: ['sys:user:add'] }));
    const link = vi.fn(wire);
    const { drain } = device.connect(link);

    expect((await device.outbox.list(other)).entries).toEqual([]);
    expect(await drain(other)).toEqual({ kind: 'empty' });
    expect(await drain(device.owner)).toEqual({ kind: 'paused' });
    expect(link).not.toHaveBeenCalled();

    await device.signIn();
    await drain();
    expect(await auditOf(recordId)).toMatchObject([{ username: 'admin' }]);
  });

  test('even if the other signs in while the owner’s token is being refused', async () => {
    const { server, device, wire, queue, hire, auditOf } = await deviceScene();
    const [{ recordId }] = await queue(hire('kim'));
    const bo = await server.addUser({ username: 'bo', perms: ['sys:user:add'] });
    server.clock.advance(16 * 60_000);
    const { drain } = device.connect((url, init) => device.signIn(bo).then(() => wire(url, init)));

    expect(await drain()).toEqual({ kind: 'paused' });
    expect(await auditOf(recordId)).toEqual([]);
  });
});

test('a forced password change pauses the queue', async () => {
  const { server, admin, hire } = await deviceScene();
  const { id, ...bo } = await server.addUser({ username: 'bo', perms: ['sys:user:add'] });
  const device = await openDevice(server, bo);
  await device.outbox.add(id, [hire('kim')]);
  const password = 'set by the administrator';
  await admin.must(userApi.resetPassword, { params: { id }, body: { password } });
  await device.signIn({ ...bo, password });

  expect(await device.drain()).toEqual({ kind: 'paused' });
  expect(await standingOf(device)).toEqual(['unsent']);
});
