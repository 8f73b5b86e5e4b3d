// Compares the memory of an export of 500,000 rows with that of 50,000, each on a newly started server.
import { strict as assert } from 'node:assert';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { Unzip, UnzipInflate } from 'fflate';
import { sql } from 'kysely';
import { startTemporaryCluster } from '../../scripts/postgres-cluster.js';
import { transact } from '../../server/db/transaction';
import { withStorage } from '../../server/storage';
import { startBuiltServer } from './built-server';
import { bystander } from './bystander';
import { addHistory, organisation } from './data';
import { judge, round } from './report';

const sizes = [50_000, 500_000];
const originals = 5000;

/** Copies the first users until there are that many. Adding each as the server does would take minutes. */
async function growUsers({ db }, size) {
  const { columns } = (await db.introspection.getTables()).find(({ name }) => name === 'users');
  const names = columns.map(({ name }) => name);
  const { total } = await db
    .selectFrom('users')
    .select(sql`count(*)`.as('total'))
    .executeTakeFirst();
  const isOriginal = sql`username like 'user_____'`;

  for (let copy = (total - 1) / originals; copy < size / originals; copy++) {
    const mark = String(copy).padStart(4, '0');
    const idOf = (column) => sql`${sql.lit(mark)} || substr(${sql.ref(column)}, 5)`;
    const changed = {
      id: idOf('id'),
      username: sql`username || ${sql.lit(mark)}`,
      username_fold: sql`username_fold || ${sql.lit(mark)}`,
      recipient_block: sql`recipient_block + ${sql.lit(copy * originals)}`,
    };
    await sql`insert into users (${sql.join(names.map((name) => sql.ref(name)))})
      select ${sql.join(names.map((name) => changed[name] ?? sql.ref(name)))} from users
      where ${isOriginal}`.execute(db);
    await sql`insert into user_roles (user_id, role_id) select ${idOf('user_id')}, role_id from user_roles
      where user_id in (select id from users where ${isOriginal})`.execute(db);
  }
  await sql`analyze`.execute(db);
}

/** Counts the rows as they arrive, so that a file which ends early is not taken for a frugal one. */
async function rowsIn(response, format) {
  const [end, counted] = [format === 'csv' ? '\r\n' : '</row>', { rows: 0, rest: '' }];
  function count(bytes) {
    const pieces = (counted.rest + Buffer.from(bytes).toString('latin1')).split(end);
    counted.rest = pieces.pop();
    counted.rows += pieces.length;
  }
  const zip = new Unzip((part) => {
    part.ondata = (error, bytes) => (error ? assert.fail(error) : count(bytes));
    if (part.name.endsWith('sheet1.xml')) part.start();
  });
  zip.register(UnzipInflate);
  if (format === 'csv') for await (const bytes of response.pipe(createGunzip())) count(bytes);
  else for await (const bytes of response) zip.push(bytes);
  return counted.rows - 1;
}

const figures = {};

async function measure(location, size, { name, path, format, pauseMs = 0 }) {
  const settings = location.endsWith('.db')
    ? { OUTPOST_DATA: dirname(location) }
    : { OUTPOST_DATABASE: location };
  const server = await startBuiltServer({ settings });
  const headers = { authorization: `Bearer ${server.admin.accessToken}`, 'accept-encoding': 'gzip' };
  const stopWatching = await bystander(server);
  const { result, ms, peakMb } = await server.measure(async () => {
    const [response] = await once(
      get(`${server.url}/prod-api${path}&format=${format}`, { headers }),
      'response',
    );
    assert.equal(response.statusCode, 200);
    await setTimeout(pauseMs);
    return rowsIn(response, format);
  });
  const { slowestMs } = await stopWatching();
  await server.stop();
  assert.equal(result, size, name);
  figures[name] = {
    ...figures[name],
    [`${size}: MB`]: Math.round(peakMb),
    [`${size}: s`]: round(ms / 1000),
    [`${size}: slowest answer ms`]: Math.round(slowestMs),
  };
}

const users = (engine) =>
  ['csv', 'xlsx'].map((format) => ({
    name: `${engine}, users, ${format}`,
    // No index gives this order.
    path: '/user/export?keywords=user&field=nickname',
    format,
  }));

async function compare(location, exports, grow) {
  await organisation(originals)(location);
  for (const size of sizes) {
    await withStorage(location, (storage) => grow(storage, size));
    for (const one of exports) await measure(location, size, one);
  }
}

async function compareOnSqlite(exports, grow) {
  const folder = mkdtempSync(join(tmpdir(), 'outpost-bench-'));
  await compare(join(folder, 'outpost.db'), exports, grow).finally(() => rmSync(folder, { recursive: true }));
}

const slowReader = { ...users('SQLite')[1], name: 'SQLite, users, xlsx, read after 20 s', pauseMs: 20_000 };
await compareOnSqlite([...users('SQLite'), slowReader], growUsers);

const log = { name: 'SQLite, log, csv', path: '/logs/export?module=users', format: 'csv' };
await compareOnSqlite([log], (storage, size) =>
  transact(storage, async (tx) => {
    for (const table of ['auditLog', 'activity', 'visitors']) await tx.db.deleteFrom(table).execute();
    await addHistory(tx, size);
  }),
);

const cluster = await startTemporaryCluster();
await compare(cluster.url, users('PostgreSQL'), growUsers).finally(cluster.remove);

console.table(figures);
for (const [name, row] of Object.entries(figures))
  judge(`${name}: memory of 500,000 rows against 50,000`, row['500000: MB'] / row['50000: MB'], {
    atMost: 1.3,
  });
