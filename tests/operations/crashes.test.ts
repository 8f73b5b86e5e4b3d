import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { codes } from '#contract/codes';
import { openDatabase } from '../../server/db/connect';
import { repeats } from '../support/repeats';
import { emptyDatabase, startNode } from './support';

const writers = 8;
const kills = { sqlite: repeats(12, 50), postgres: repeats(8, 20) };

/** How many answers each round gets before its kill. */
const killPoints = (rounds) =>
  fc.sample(fc.integer({ min: 1, max: 40 }), { numRuns: rounds, seed: 20_261_226 });

/** Writes as an outbox does: what got no answer is sent again, under its key. No write brings an id. */
function ledger(admin, roleId) {
  const acknowledged = new Map();
  const unanswered = [];
  let made = 0;
  let resent = 0;

  async function send(node, write) {
    const body = { username: write.username, nickname: write.username, roleIds: [roleId] };
    const answer = await node
      .as(admin)
      .call('POST', '/user', body, { 'idempotency-key': write.key })
      .catch(() => undefined);
    if (!answer) return void unanswered.push(write);
    expect(answer).toMatchObject({ code: codes.success });
    acknowledged.set(write.username, answer.data.id);
    return answer;
  }

  function next() {
    if (unanswered.length === 0) return { username: `user${made++}`, key: randomUUID() };
    resent++;
    return unanswered.shift();
  }

  return {
    acknowledged,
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
  return { database, first, book: ledger(admin, (await admin.must('GET', '/roles/options')).at(-1).value) };
}

async function expectEachOnce({ location }, book, killCount) {
  const db = await openDatabase(location);
  onTestFinished(() => db.destroy());
  const users = await db
    .selectFrom('users')
    .select(['username', 'id'])
    .where('username', '!=', 'admin')
    .execute();
  expect(new Map(users.map(({ username, id }) => [username, id]))).toEqual(book.acknowledged);

  const ids = [...book.acknowledged.values()].toSorted((a, b) => a.localeCompare(b));
  const sorted = (rows) => rows.map(({ id }) => id).toSorted((a, b) => a.localeCompare(b));
  const entries = await db
    .selectFrom('auditLog')
    .select('recordId as id')
    .where('action', '=', 'POST /user')
    .execute();
  expect(sorted(entries)).toEqual(ids);
  const receipts = await db.selectFrom('receipts').select('result').execute();
  expect(sorted(receipts.map(({ result }) => JSON.parse(result)))).toEqual(ids);
  expect(book.resent(), 'kills that fell between requests would prove nothing').toBeGreaterThan(killCount);
  return db;
}

test(`through ${kills.sqlite} kills on SQLite, every write is there once, with its audit entry`, async () => {
  const { database, first, book } = await begin('sqlite');
  let node = first;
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
