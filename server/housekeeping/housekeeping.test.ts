import fastify from 'fastify';
import { expect, onTestFinished, test, vi } from 'vitest';
import { authApi } from '#contract/auth';
import { configApi } from '#contract/config';
import { dictionaryApi } from '#contract/dictionaries';
import { profileApi } from '#contract/profile';
import { scene } from '../../tests/support/server-scene';
import { listenTo } from '../../tests/support/server-socket';
import { day, minute, second } from '../clock';
import { batches } from '../db/batches';
import { rowsAtOnce } from '../db/expiry';
import { countOf } from '../db/paging';
import { removeExpired, scheduleHousekeeping } from './schedule';

function withIntervalsHeld() {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
}

test('what has expired is removed unasked', async () => {
  withIntervalsHeld();
  const { server, admin } = await scene();
  await admin.must(
    dictionaryApi.create,
    { body: { name: 'a', dictCode: 'a' } },
    { headers: { 'idempotency-key': 'a' } },
  );
  await admin.must(profileApi.sendCode, { query: { contact: 'a@example.com', contactType: 'EMAIL' } });
  await admin.call(profileApi.bindEmail, { body: { email: 'a@example.com', code: 'wrong' } });
  await server.call(authApi.captcha);
  await server.call(authApi.login, { body: { username: 'admin', password: 'wrong' } });

  const tables = [
    'sessions',
    'receipts',
    'sentCodes',
    'wrongCodes',
    'captchas',
    'signInFailures',
    'auditLog',
  ];
  async function filled() {
    const rows = await Promise.all(tables.map((table) => server.db.selectFrom(table).selectAll().execute()));
    return tables.filter((_, at) => rows[at].length > 0);
  }
  expect(await filled()).toEqual(tables);

  await server.clock.pass(366 * day);
  vi.advanceTimersByTime(10 * minute);
  vi.useRealTimers();
  await expect.poll(filled).toEqual([]);
});

test('a socket closes though its session was ended by another process, without an event', async () => {
  withIntervalsHeld();
  const { server, admin } = await scene();
  const listener = await listenTo(await server.listen(), admin.accessToken, '/user/queue/session');
  await server.db.deleteFrom('sessions').execute();
  vi.advanceTimersByTime(15 * second);

  await listener.closed;
  expect(listener.heard('/user/queue/session')).toEqual([{ type: 'ended' }]);
});

/** Adds that many copies of a log entry, past their retention. */
async function addOldEntries({ db }, count) {
  const entry = await db.selectFrom('auditLog').selectAll().executeTakeFirstOrThrow();
  const copies = Array.from({ length: count }, (_, at) => ({ ...entry, id: `old ${at}`, time: at }));
  for (const batch of batches(copies)) await db.insertInto('auditLog').values(batch).execute();
  return () => countOf(db.selectFrom('auditLog').where('time', '<', count));
}

test('a long clean-up stops no other writes, and once stopped leaves the rest for the next', async () => {
  const { server, newDepartment } = await scene();
  const left = await addOldEntries(server, 3 * rowsAtOnce);
  const stopping = new AbortController();
  const { commit } = server.db;
  const spy = vi.spyOn(server.db, 'commit').mockImplementation(async (kind, ...rest) => {
    const result = await commit(kind, ...rest);
    expect(kind).toBe('ordinary');
    if ((await left()) < 3 * rowsAtOnce) stopping.abort();
    return result;
  });

  await removeExpired(server, stopping.signal);
  expect(await left()).toBe(2 * rowsAtOnce);
  spy.mockRestore();

  // As on two nodes.
  await Promise.all([removeExpired(server), removeExpired(server), newDepartment('North')]);
  expect(await left()).toBe(0);
});

test('whoever cannot wait is told that it is unfinished, and it goes on', async () => {
  const { server } = await scene();
  const left = await addOldEntries(server, 3 * rowsAtOnce);
  const app = fastify();
  onTestFinished(() => app.close());
  const cleanUp = await scheduleHousekeeping(app, server);
  await app.ready();

  expect(await cleanUp(0)).toBe(false);
  await expect.poll(left).toBe(0);
});

test('sessions and images go in several batches, and images that records hold stay', async () => {
  const { server, admin } = await scene();
  const { db } = server;
  const session = await db.selectFrom('sessions').selectAll().executeTakeFirstOrThrow();
  const ids = Array.from({ length: rowsAtOnce + 20 }, (_, at) => String(at).padStart(3, '0'));
  const image = { name: 'a', type: 'image/png', bytes: Buffer.of(1), createBy: session.userId, touchedAt: 0 };
  const held = ids.slice(5, -5);
  await db
    .insertInto('sessions')
    .values(ids.map((id) => ({ ...session, id, lastSeenAt: 0 })))
    .execute();
  await db
    .insertInto('images')
    .values(ids.map((id) => ({ ...image, id })))
    .execute();
  await db
    .insertInto('imageUses')
    .values(held.map((id) => ({ imageId: id, resource: 'notices', recordId: id })))
    .execute();

  expect(await admin.must(configApi.refresh)).toBeNull();
  expect(await db.selectFrom('sessions').select('id').execute()).toEqual([{ id: session.id }]);
  expect(await db.selectFrom('images').select('id').orderBy('id').execute()).toEqual(
    held.map((id) => ({ id })),
  );
});
