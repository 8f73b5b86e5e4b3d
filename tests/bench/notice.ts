// What a notice to 100,000 people stores, before and after all have read it, and how long its calls take.
import { strict as assert } from 'node:assert';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { myNoticeApi, noticeApi } from '#contract/notices';
import { startTemporaryCluster } from '../../scripts/postgres-cluster.js';
import { transact } from '../../server/db/transaction';
import { markRead } from '../../server/modules/my-notices/marks';
import { outstandingUsers } from '../../server/modules/recipients/outstanding';
import { startServer } from '../support/server';
import { sessionOf } from '../support/server-scene';
import { judge, median, round } from './report';

const people = 100_000;
const notices = 200;

/** Of every table with its indexes, as pages on the disk. PostgreSQL's vacuum is the one that it runs by itself. */
async function megabytes(db, engine) {
  if (engine === 'PostgreSQL') await sql`vacuum analyze`.execute(db);
  const size =
    engine === 'PostgreSQL'
      ? sql`select cast(sum(pg_total_relation_size(relid)) as bigint) as bytes from pg_stat_user_tables`
      : sql`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`;
  return (await size.execute(db)).rows[0].bytes / 1e6;
}

/** Does that for each user, in no order, and without the log entries and receipts, which expire. */
async function forEach(server, userIds, work) {
  const waiting = userIds.map((id) => [Math.random(), id]).toSorted(([a], [b]) => a - b);
  while (waiting.length > 0) {
    await transact(server, (tx) => Promise.all(waiting.splice(-20).map(([, id]) => work(tx, id))));
  }
}

async function medianMs(work) {
  const times = [];
  while (times.length < 3) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  return round(median(times));
}

async function measure(engine, file) {
  const server = await startServer({ file });
  const { db } = server;
  const userIds = [];
  while (userIds.length < people) userIds.push(...(await server.addUsers(5000)));
  // Nobody reads before signing in, which updates their row. PostgreSQL makes room for that once.
  await forEach(server, userIds, (tx, id) =>
    tx.db.updateTable('users').set({ status: 1 }).where('id', '=', id).execute(),
  );
  let admin = await sessionOf(server);
  async function publish() {
    const params = await admin.must(noticeApi.create, {
      body: { title: 'Outage', content: '<p>Tonight</p>', type: 1 },
    });
    await admin.must(noticeApi.publish, { params });
    return params;
  }

  const empty = await megabytes(db, engine);
  const params = await publish();
  judge(`${engine}: published, MB`, (await megabytes(db, engine)) - empty, { atMost: 2.7 });
  await forEach(server, userIds, (tx, id) => markRead({ ...tx, actor: { id } }, { ids: [params.id] }));
  judge(`${engine}: read by all, MB`, (await megabytes(db, engine)) - empty, { atMost: 2.7 });

  admin = await sessionOf(server);
  assert.equal((await admin.must(noticeApi.readers, { params })).read, people);
  const others = [];
  while (others.length < notices) others.push(await publish());
  await megabytes(db, engine);
  const readers = (query) => () => admin.must(noticeApi.readers, { params, query });
  const calls = {
    'Write and publish': publish,
    Revoke: () => admin.must(noticeApi.revoke, { params: others.pop() }),
    'My notices': () => admin.must(myNoticeApi.page),
    'Their first sync': () => admin.must(myNoticeApi.sync),
    'Open one': () => admin.must(myNoticeApi.detail, { params: others.pop() }),
    Readers: readers({}),
    'Readers by time': readers({ field: 'readTime' }),
    'Readers, searched': readers({ keywords: 'user 0420' }),
    'Recipients among 1,000 online': () => outstandingUsers(db, params.id, userIds.slice(0, 1000)),
  };
  const times = {};
  for (const [name, call] of Object.entries(calls)) times[name] = await medianMs(call);
  await server.close();
  return times;
}

const folder = mkdtempSync(join(tmpdir(), 'outpost-bench-'));
const sqlite = await measure('SQLite', join(folder, 'outpost.db'));
rmSync(folder, { recursive: true });
const cluster = await startTemporaryCluster();
const postgres = await measure('PostgreSQL', cluster.url);
cluster.remove();

console.log(`With ${notices} such notices, ms:`);
console.table(
  Object.fromEntries(
    Object.keys(sqlite).map((name) => [name, { SQLite: sqlite[name], PostgreSQL: postgres[name] }]),
  ),
);
