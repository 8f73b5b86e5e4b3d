import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { codes } from '#contract/codes';
import { openDatabase } from '../../server/storage';
import { repeats } from '../support/repeats';
import { emptyDatabase, startNode } from './support';

const writers = 8;
const kills = { sqlite: repeats(12, 50), postgres: repeats(8, 20) };

/** How many answers each round gets before its kill. */
const killPoints = (rounds) =>
  fc.sample(fc.integer({ min: 1, max: 40 }), { numRuns: rounds, seed: 20_261_226 });

/** A structural write and two ordinary ones. Each makes a record with this name, and brings no id. */
const kinds = [
  (name, roleId) => ['/user', { username: name, nickname: name, roleIds: [roleId] }],
  (name) => ['/config', { configName: name, configKey: name, configValue: '1' }],
  (name) => ['/chat/messages', { content: name }],
];

/** Several people write as an outbox does: what got no answer is sent again, under its key. */
function ledger(authors, roleId) {
  const acknowledged = new Map();
  const unanswered = [];
  let made = 0;
  let resent = 0;

  async function send(node, write) {
    const author = node.as(authors[write.number % authors.length]);
    const [path, body] = kinds[write.number % kinds.length](write.name, roleId);
    const answer = await author
      .call('POST', path, body, { 'idempotency-key': write.key })
      .catch(() => undefined);
    if (!answer) return void unanswered.push(write);
    expect(answer).toMatchObject({ code: codes.success });
    acknowledged.set(write.name, answer.data.id);
  }

  function next() {
    if (unanswered.length === 0) return { number: made, name: `made${made++}`, key: randomUUID() };
    resent++;
    return unanswered.shift();
  }

  return {
    acknowledged,
    authorIds: authors.flatMap(({ id }) => id ?? []),
    resent: () => resent,
    /** Keeps all writers busy on the nodes, and kills the first of them after that many answers. */
    async round(nodes, killAfter) {
      const goal = acknowledged.size + killAfter;
      let killed = false;
      const write = async (_, at) => {
        do {
          await send(nodes[at % nodes.length], next());
          if (acknowledged.size >= goal) killed ||= nodes[0].child.kill('SIGKILL');
        } while (!killed);
      };
      await Promise.all(Array.from({ length: writers }, write));
      await nodes[0].ended;
    },
    async finish(node) {
      for (const write of unanswered.splice(0)) await send(node, write);
      expect(acknowledged.size).toBe(made);
    },
  };
}

async function begin(engine) {
  const database = await emptyDatabase(engine);
  const first = await startNode(database);
  const admin = await first.signIn();
  const [, mighty, staff] = (await admin.must('GET', '/roles/options')).map(({ value }) => value);
  const authors = [admin];
  for (const name of ['ana', 'bo', 'cy']) {
    authors.push(await admin.addColleague(name));
    await admin.must('PUT', `/user/${authors.at(-1).id}`, { roleIds: [mighty] });
  }
  return { database, first, book: ledger(authors, staff) };
}

/** Counts the commits in SQLite's write-ahead log, where the last page of each has the size of the database. */
function commitsIn(location) {
  const log = readFileSync(`${location}-wal`);
  let commits = 0;
  for (let at = 32; at + 24 <= log.length; at += 24 + log.readUInt32BE(8))
    commits += Math.sign(log.readUInt32BE(at + 4));
  return commits;
}

async function expectEachOnce({ location }, book, killCount) {
  const db = await openDatabase(location);
  onTestFinished(() => db.destroy());
  const { rows } = await sql`select * from (
    select username as name, id from users
    union all select config_key, id from config
    union all select content, id from chat_messages
  ) as records where name like 'made%'`.execute(db);
  expect(rows).toHaveLength(book.acknowledged.size);
  expect(new Map(rows.map(({ name, id }) => [name, id]))).toEqual(book.acknowledged);

  const ids = [...book.acknowledged.values()].toSorted((a, b) => a.localeCompare(b));
  const sorted = (rows) => rows.map(({ id }) => id).toSorted((a, b) => a.localeCompare(b));
  const entries = await db
    .selectFrom('auditLog')
    .select('recordId as id')
    .where('action', 'in', ['POST /user', 'POST /config', 'POST /chat/messages'])
    .where('recordId', 'not in', book.authorIds)
    .execute();
  expect(sorted(entries)).toEqual(ids);
  const receipts = await db.selectFrom('receipts').select('result').execute();
  expect(sorted(receipts.map(({ result }) => JSON.parse(result)))).toEqual(ids);
  expect(book.resent(), 'kills that fell between requests would prove nothing').toBeGreaterThan(killCount);
  return db;
}

test(`through ${kills.sqlite} kills on SQLite, every write is there once, with its audit entry`, async () => {
  const { database, first, book } = await begin('sqlite');
  // While someone reads, the write-ahead log only grows.
  const reader = new Sqlite(database.location);
  reader.exec('pragma wal_checkpoint(truncate); begin; select count(*) from users');
  await book.round([first], 200);
  expect(commitsIn(database.location), 'some writes shared a commit').toBeLessThan(book.acknowledged.size);
  reader.close();

  let node = await startNode(database);
  for (const killAfter of killPoints(kills.sqlite)) {
    await book.round([node], killAfter);
    node = await startNode(database);
  }
  await book.finish(node);

  const db = await expectEachOnce(database, book, kills.sqlite);
  expect((await sql`pragma integrity_check`.execute(db)).rows).toEqual([{ integrityCheck: 'ok' }]);
});

test(`through ${kills.postgres} kills of one node or the other on PostgreSQL, the same holds`, async () => {
  const { database, first, book } = await begin('postgres');
  let survivor = first;
  for (const killAfter of killPoints(kills.postgres)) {
    const newcomer = await startNode(database);
    await book.round([survivor, newcomer], killAfter);
    survivor = newcomer;
  }
  await book.finish(survivor);
  await expectEachOnce(database, book, kills.postgres);
});
