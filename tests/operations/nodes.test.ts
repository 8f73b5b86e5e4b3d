import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { Client } from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { codes } from '#contract/codes';
import { startTemporaryCluster } from '../../scripts/postgres-cluster.js';
import { transact } from '../../server/db/transaction';
import { openDatabase, withStorage } from '../../server/storage';
import { chosenPassword, formWith } from '../support/http-client';
import { picture } from '../support/server-scene';
import { listenTo, openSocket } from '../support/server-socket';
import { emptyDatabase, runCommand, startNode } from './support';

const atLength = { timeout: 60_000 };

/** Both start at once on an empty database, as a new deployment does. */
async function twoNodes(cluster?) {
  const database = await emptyDatabase('postgres', cluster);
  const [a, b] = await Promise.all([startNode(database), startNode(database)]);
  const db = await openDatabase(database.location);
  onTestFinished(() => db.destroy());
  const admin = await a.signIn();
  return { database, db, a, b, admin, atB: b.as(admin) };
}

const thisDatabase = sql`(select oid from pg_database where datname = current_database())`;

const dictionary = (dictCode) => ({ name: dictCode, dictCode });

test('tokens, captchas, receipts and files made on one node hold on the other', async () => {
  const { db, a, b, admin, atB } = await twoNodes();
  const renewed = await b.must('POST', '/auth/refresh-token', { refreshToken: admin.refreshToken });
  expect(await a.as(renewed).must('GET', '/user/me')).toMatchObject({ username: 'admin' });

  const key = { 'idempotency-key': randomUUID() };
  const twins = await Promise.all(
    [admin, atB, admin, atB].map((node) => node.must('POST', '/dicts', dictionary('shift'), key)),
  );
  expect(new Set(twins.map(({ id }) => id)).size).toBe(1);
  expect(
    await db.selectFrom('auditLog').select('id').where('recordId', '=', twins[0].id).execute(),
  ).toHaveLength(1);

  const { url } = await admin.must('POST', '/files', formWith(picture));
  expect(await atB.must('GET', url.replace('/prod-api', ''))).toEqual(
    Buffer.from(await picture.arrayBuffer()),
  );

  await db
    .updateTable('config')
    .set({ configValue: 'always' })
    .where('configKey', '=', 'auth.captcha')
    .execute();
  const { captchaKey } = await a.must('GET', '/auth/captcha');
  const { answer } = await db.selectFrom('captchas').select('answer').executeTakeFirstOrThrow();
  const login = { username: 'admin', password: chosenPassword, captchaKey, captchaCode: answer };
  expect(await b.call('POST', '/auth/login', login)).toMatchObject({ code: codes.success });
  expect(await a.call('POST', '/auth/login', login)).toMatchObject({ code: codes.captchaExpired });
});

test('a burst of guesses spread over both nodes gets five answers in all', async () => {
  const { db, a, b } = await twoNodes();
  await db
    .updateTable('config')
    .set({ configValue: 'off' })
    .where('configKey', '=', 'auth.captcha')
    .execute();
  const answers = await Promise.all(
    Array.from({ length: 20 }, (_, at) =>
      [a, b][at % 2].call('POST', '/auth/login', { username: 'admin', password: `guess ${at}` }),
    ),
  );
  expect(answers.filter(({ code }) => code === codes.wrongCredentials)).toHaveLength(5);
  expect(answers.filter(({ status }) => status === 429)).toHaveLength(15);
});

test('pushes, chat and the end of a session reach the other node', async () => {
  const { database, b, admin } = await twoNodes();
  const kim = await admin.addColleague('kim');
  const destinations = [
    '/topic/dict',
    '/topic/changes',
    '/topic/chat',
    '/user/queue/message',
    '/user/queue/session',
  ];
  const socket = await listenTo(b.url, kim.accessToken, ...destinations);
  const heard = (destination) => expect.poll(() => socket.heard(destination));

  await admin.must('POST', '/dicts', dictionary('shift'));
  await heard('/topic/dict').toMatchObject([{ dictCode: 'shift' }]);
  await heard('/topic/changes').toContainEqual({ resource: 'dictionaries' });

  const content = '港'.repeat(4000);
  await admin.must('POST', '/chat/messages', { content });
  await heard('/topic/chat').toMatchObject([{ content }]);

  const { id } = await admin.must('POST', '/notices', { title: '停电', content: '<p>今晚</p>', type: 1 });
  await admin.must('PUT', `/notices/${id}/publish`);
  await heard('/user/queue/message').toMatchObject([{ id, title: '停电' }]);

  const [session] = await kim.must('GET', '/user/sessions');
  await admin.must('DELETE', `/sessions/${session.id}`);
  await socket.closed;
  expect(socket.heard('/user/queue/session')).toContainEqual({ type: 'ended' });
  expect(await b.as(kim).call('GET', '/user/me')).toMatchObject({ status: 401 });

  const own = await listenTo(b.url, admin.accessToken, '/topic/dict');
  await runCommand(['reset-password', 'admin'], database);
  await own.closed;
  expect(own.error()).toBe('Unauthorized');
});

test('events too long for one notification arrive whole, and those of a failed write not at all', async () => {
  const { location } = await emptyDatabase('postgres');
  await withStorage(location, async (storage) => {
    const heard = [];
    storage.bus.subscribe((event) => heard.push(event));
    const failing = transact(storage, async (tx) => {
      tx.publish({ type: 'rights', userId: 'undone' });
      tx.deferInCommitOrder(tx.db.insertInto('serverState').values({ name: 'empty', value: null }));
    });
    await expect(failing).rejects.toThrow('null value');

    const events = [
      { type: 'presence', nodeId: '节点', userIds: Array.from({ length: 20_000 }, () => 'same!') },
    ];
    await transact(storage, async (tx) => events.forEach(tx.publish));
    await expect.poll(() => heard).toEqual(events);
  });
});

test('a node starts while others are announcing things', async () => {
  const { location } = await emptyDatabase('postgres');
  await withStorage(location, async ({ db }) => {
    // From inside PostgreSQL, so that one often arrives in the same packet as the answer to `listen`.
    const chatter = sql`do $$ begin for n in 1..500 loop
      perform pg_notify('outpost', '0 ' || encode('[]', 'base64')); commit;
    end loop; end $$`;
    const over = new AbortController();
    const chatting = (async () => {
      while (!over.signal.aborted) await chatter.execute(db);
    })();
    try {
      for (let start = 0; start < 20; start++)
        expect(await withStorage(location, async ({ bus }) => bus.isInterrupted())).toBe(false);
    } finally {
      over.abort();
      await chatting;
    }
  });
});

test.for(['SIGKILL', 'SIGTERM'])(
  'the count covers both nodes, and drops the users of one that gets %s',
  async (signal) => {
    const { a, b, admin } = await twoNodes();
    const kim = await admin.addColleague('kim');
    const watcher = await listenTo(a.url, admin.accessToken, '/topic/online-count');
    const count = () => watcher.heard('/topic/online-count').at(-1);
    await listenTo(b.url, admin.accessToken, '/topic/dict');
    await listenTo(b.url, kim.accessToken, '/topic/dict');
    await expect.poll(count).toBe(2);
    expect(await admin.must('GET', '/chat/online')).toMatchObject({ total: 2 });

    await b.stop(signal);
    await expect.poll(count, atLength).toBe(1);
  },
);

test('a node that freezes inside a write loses its lock, and holds up no read or sign-in meanwhile', async () => {
  const { database, a, admin } = await twoNodes();
  await withStorage(database.location, async (storage) => {
    let thaw;
    const frozen = transact(storage, () => new Promise((resolve) => (thaw = resolve)));
    await expect.poll(() => thaw).toBeDefined();

    let answered = 0;
    const write = admin.call('POST', '/dicts', dictionary('first')).finally(() => answered++);
    await expect
      .poll(
        async () =>
          (
            await sql`select from pg_locks where not granted and database = ${thisDatabase}`.execute(
              storage.db,
            )
          ).rows,
      )
      .toHaveLength(1);
    const more = Array.from({ length: 30 }, (_, at) =>
      admin.call('POST', '/dicts', dictionary(`shift${at}`)),
    );
    for (let read = 0; read < 20; read++)
      expect(await admin.must('GET', '/dicts/page')).toMatchObject({ total: 3 });
    const { refreshToken } = await a.signIn();
    await a.must('POST', '/auth/refresh-token', { refreshToken });
    expect(answered).toBe(0);

    expect(await write).toMatchObject({ status: 200 });
    // Those that had no connection yet were turned away when they had waited too long.
    expect(new Set((await Promise.all(more)).map(({ status }) => status))).toEqual(new Set([200, 429]));
    thaw();
    await expect(frozen).rejects.toThrow(/connection/i);
  });
});

test('a node that loses only its listening connection hangs up, and then hears again', async () => {
  const { database, b, admin, atB } = await twoNodes();
  const before = await listenTo(b.url, admin.accessToken, '/topic/dict');
  const client = new Client(database.location);
  await client.connect();
  await client.query(
    "select pg_terminate_backend(pid) from pg_stat_activity where datname = current_database() and query like 'listen%'",
  );
  await client.end();
  await before.closed;

  await expect.poll(async () => (await b.call('GET', '/health')).status).toBe(200);
  const after = await listenTo(b.url, admin.accessToken, '/topic/dict');
  await atB.must('POST', '/dicts', dictionary('shift'));
  await expect.poll(() => after.heard('/topic/dict')).toMatchObject([{ dictCode: 'shift' }]);
});

test.for(['fast', 'immediate'])(
  'a %s stop of PostgreSQL gives 503 meanwhile, and then all recovers',
  async (mode) => {
    const cluster = await startTemporaryCluster();
    onTestFinished(cluster.remove);
    const { a, b, admin, atB } = await twoNodes(cluster.url);
    const before = await listenTo(b.url, admin.accessToken, '/topic/dict');
    const key = { 'idempotency-key': randomUUID() };

    cluster.stop(mode);
    await before.closed;
    for (const answer of [
      await admin.call('GET', '/user/page'),
      await atB.call('POST', '/dicts', dictionary('shift'), key),
      await a.call('POST', '/auth/login', { username: 'admin', password: chosenPassword }),
      await b.call('POST', '/auth/refresh-token', { refreshToken: admin.refreshToken }),
    ]) {
      expect(answer).toMatchObject({
        status: 503,
        code: codes.unavailable,
        msg: expect.stringContaining('database'),
      });
    }
    expect(await a.call('GET', '/health')).toMatchObject({ status: 503 });
    const meanwhile = await openSocket(b.url);
    await meanwhile.closed;
    expect(meanwhile.error(), 'an ERROR frame could end the session').toBeUndefined();

    cluster.start();
    for (const node of [a, b])
      await expect.poll(async () => (await node.call('GET', '/health')).status).toBe(200);
    const after = await listenTo(b.url, admin.accessToken, '/topic/dict', '/topic/online-count');
    await admin.must('POST', '/dicts', dictionary('shift'), key);
    await expect.poll(() => after.heard('/topic/dict')).toMatchObject([{ dictCode: 'shift' }]);
    await listenTo(a.url, (await admin.addColleague('kim')).accessToken, '/topic/dict');
    await expect.poll(() => after.heard('/topic/online-count').at(-1)).toBe(2);
    expect(a.output.stderr + b.output.stderr).not.toContain(new URL(cluster.url).password);
  },
);
