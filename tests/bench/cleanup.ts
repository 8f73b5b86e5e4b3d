// What others feel while a million log entries and 200,000 receipts are cleaned up on SQLite.
import { strict as assert } from 'node:assert';
import { statSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { day } from '../../server/clock';
import { startBuiltServer } from './built-server';
import { organisation } from './data';
import { judge, median, round } from './report';

let file = '';
const server = await startBuiltServer({
  async prepare(location) {
    file = location;
    // The entries span 300 days, so the default retention keeps them until the test shortens it.
    await organisation(5000, 1_030_000)(file);
    const database = new Sqlite(file);
    database.exec(`insert into receipts (user_id, key, fingerprint, result, time)
      select user_id, hex(randomblob(18)), hex(randomblob(21)), 'null', time - 400 * ${day}
      from audit_log limit 200000`);
    database.close();
  },
});
const { admin } = server;
const database = new Sqlite(file, { readonly: true });
const entries = () => database.prepare('select count(*) from audit_log').pluck().get();
const oldest = database.prepare('select min(time) from audit_log').pluck();
const before = entries();

const [{ id }] = (await admin.must('GET', '/config/page?keywords=log.retention-days')).list;
await admin.must('PUT', `/config/${id}`, { configValue: '7' });
const until = Date.now() - 7 * day;

async function timed(...call) {
  const started = performance.now();
  await admin.must(...call);
  return performance.now() - started;
}

const waits = [];
let walBytes = 0;
async function keepCalling(...call) {
  while (oldest.get() < until) {
    waits.push(await timed(...call));
    walBytes = Math.max(walBytes, statSync(`${file}-wal`).size);
    await setTimeout(20);
  }
}

const { result, ms } = await server.measure(() =>
  Promise.all([
    timed('PUT', '/config/refresh'),
    keepCalling('GET', '/user/me'),
    keepCalling('POST', '/chat/messages', { content: 'Hello' }),
  ]),
);
assert(before - entries() > 1_000_000 - waits.length);
database.close();
await server.stop();

const detail = `median ${round(median(waits))} of ${waits.length} calls, over ${round(ms / 1000)} s`;
judge('The slowest read or write meanwhile, ms', Math.max(...waits), { atMost: 200 }, detail);
judge('The answer to Clean up now, s', result[0] / 1000, { atMost: 15 });
judge('The write-ahead log at its largest, MB', walBytes / 1e6, { atMost: 20 });
