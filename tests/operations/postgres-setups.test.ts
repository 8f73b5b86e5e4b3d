import { execFileSync } from 'node:child_process';
import { chownSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { codes } from '#contract/codes';
import { configApi } from '#contract/config';
import { roleApi } from '#contract/roles';
import { freePort } from '../../scripts/free-port.js';
import { startTemporaryCluster } from '../../scripts/postgres-cluster.js';
import { connect } from '../../server/db/connect';
import { transact } from '../../server/db/transaction';
import { scene } from '../support/server-scene';
import { listenTo } from '../support/server-socket';
import { distantLink } from '../support/stand-ins/distant-link';
import { openFolder, startProgram } from './programs';
import { emptyDatabase, runCommand, startNode } from './support';

const at = (location) => ({ settings: { OUTPOST_DATABASE: location } });
const nameOf = (location) => new URL(location).pathname.slice(1);
const refusalAt = async (location) => {
  const { exitCode, stderr } = await runCommand(['serve'], at(location));
  expect(exitCode).toBe(1);
  expect(stderr.trim().split('\n')).toHaveLength(1);
  return stderr;
};

async function ask(location, query) {
  const db = await connect(location);
  return (await query.execute(db).finally(() => db.destroy())).rows;
}

/** A server that looks for silent connections twice a second, behind a link that can lose them. */
async function behindLink() {
  const link = await distantLink((await emptyDatabase('postgres')).location, 0);
  onTestFinished(link.close);
  const stage = await scene({ file: link.location, silenceMs: 500 });
  const health = async () => (await stage.server.app.inject('/prod-api/health')).statusCode;
  return { ...stage, link, health };
}

test('a connection that is lost inside a write holds up no sign-in, is dropped with its lock, and health tells', async () => {
  const { server, admin, link, health, newConfig } = await behindLink();
  const role = [
    roleApi.create,
    { body: { name: 'Night', code: 'NIGHT' } },
    { headers: { 'idempotency-key': 'k' } },
  ];
  let losses = 0;
  link.lose((bytes) => bytes.includes('NIGHT') && losses++ === 0);
  const lost = admin.call(...role).then(async (answer) => ({ ...answer, health: await health() }));
  await expect.poll(() => losses).toBe(1);
  const behindIt = newConfig('shift');
  await server.signIn();

  expect(await lost).toMatchObject({ status: 503, code: codes.unavailable, health: 503 });
  expect(server.db.pool().lost).toBe(1);
  await behindIt;
  await admin.must(...role);
  await expect.poll(health).toBe(200);
});

test('when every connection is lost, calls get 503 and health tells, and all recovers with the link', async () => {
  const { admin, link, health } = await behindLink();
  link.lose(() => true);
  expect(await admin.call(configApi.page)).toMatchObject({ status: 503 });
  expect(await health()).toBe(503);
  link.lose(() => false);
  await expect.poll(async () => (await admin.call(configApi.page)).status).toBe(200);
  await expect.poll(health).toBe(200);
});

test('a long query, and a write that waits for its lock, are not taken for lost', async () => {
  const { location } = await emptyDatabase('postgres');
  const { server, newConfig } = await scene({ file: location, silenceMs: 500 });
  const slow = transact(server, ({ db }) => sql`select pg_sleep(2)`.execute(db));
  await Promise.all([slow, newConfig('shift')]);
  expect(server.db.pool().lost).toBe(0);
});

test('nor is a long query while PostgreSQL has no connection left for asking about it', async () => {
  const { location } = await emptyDatabase('postgres');
  const url = Object.assign(new URL(location), { username: nameOf(location), password: 'one' });
  await ask(location, sql`create role ${sql.id(url.username)} login password 'one' connection limit 1`);
  const db = await connect(url.href, { silenceMs: 300 });
  onTestFinished(() => db.destroy());
  await sql`select pg_sleep(1.5)`.execute(db);
  expect(db.pool().lost).toBe(0);
});

test.for(['repeatable read', 'serializable'])(
  'writes that meet succeed where the default is %s',
  async (level) => {
    const { location } = await emptyDatabase('postgres');
    await ask(
      location,
      sql`alter database ${sql.id(nameOf(location))} set default_transaction_isolation = ${sql.lit(level)}`,
    );
    const { server, admin, newConfig, newRole } = await scene({ file: location });
    const params = { id: await newConfig('shift') };
    const meeting = Array.from({ length: 10 }, (_, turn) => [
      admin.must(configApi.update, { params, body: { configValue: String(turn) } }),
      newRole(`ROLE${turn}`),
      server.signIn(),
    ]);
    await expect(Promise.all(meeting.flat())).resolves.toHaveLength(30);
  },
);

test('a database that cannot hold Chinese is named, with the remedy', async () => {
  const { location } = await emptyDatabase('postgres');
  const latin = sql.id(`${nameOf(location)}_l`);
  await ask(location, sql`create database ${latin} encoding 'LATIN1' template template0`);
  expect(await refusalAt(`${location}_l`)).toMatch(/encoding is LATIN1.*createdb --encoding=UTF8/);
});

test('sslmode means what it does to psql, and a mode that cannot be met is named with its remedy', async () => {
  const cluster = await startTemporaryCluster();
  onTestFinished(cluster.remove);
  expect(await refusalAt(`${cluster.url}?sslmode=require`)).toContain('put sslmode=disable in the URL');

  const [{ data }] = await ask(cluster.url, sql`select current_setting('data_directory') as data`);
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=db -keyout server.key -out server.crt';
  execFileSync('openssl', request.split(' '), { cwd: data, stdio: 'pipe' });
  const { uid, gid } = statSync(data);
  chownSync(join(data, 'server.key'), uid, gid);
  await ask(cluster.url, sql`alter system set ssl = on`);
  writeFileSync(join(data, 'pg_hba.conf'), 'hostssl all all 127.0.0.1/32 scram-sha-256\n');
  cluster.stop('fast');
  cluster.start();

  const node = await startNode(at(`${cluster.url}?sslmode=require`));
  expect(await node.call('GET', '/health')).toMatchObject({ status: 200 });
  for (const mode of ['prefer', 'no-verify', `verify-ca&sslrootcert=${data}/server.crt`]) {
    const own = sql`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
    expect(await ask(`${cluster.url}?sslmode=${mode}`, own)).toEqual([{ ssl: true }]);
  }
  await expect(connect(cluster.url)).rejects.toThrow('put sslmode=require in the URL');
  await expect(connect(`${cluster.url}?sslmode=verify-full`)).rejects.toThrow(
    'name its authority with sslrootcert',
  );
});

/** The URL of a new database behind PgBouncer, whose other settings are its defaults. */
async function throughPgBouncer(mode) {
  const url = new URL((await emptyDatabase('postgres')).location);
  const [files, port] = [openFolder(), await freePort()];
  writeFileSync(join(files, 'users'), `"${url.username}" "${url.password}"\n`);
  writeFileSync(
    join(files, 'settings'),
    `[databases]\n* = host=${url.hostname} port=${url.port}\n[pgbouncer]\npool_mode = ${mode}\n` +
      `listen_addr = 127.0.0.1\nlisten_port = ${port}\nunix_socket_dir =\n` +
      `auth_type = scram-sha-256\nauth_file = ${files}/users\n`,
  );
  // It refuses to run as root.
  await startProgram(
    'pgbouncer',
    [...(process.getuid() === 0 ? ['--user=nobody'] : []), join(files, 'settings')],
    port,
  );
  url.port = String(port);
  return url.href;
}

test('through PgBouncer in session mode, writes and live events work with every connection in use', async () => {
  const node = await startNode(at(await throughPgBouncer('session')));
  const admin = await node.signIn();
  const socket = await listenTo(node.url, admin.accessToken, '/topic/chat');
  await Promise.all(
    Array.from({ length: 40 }, (_, turn) => [
      admin.must('POST', '/chat/messages', { content: `港 ${turn}` }),
      admin.must('GET', '/user/page'),
    ]).flat(),
  );
  await expect.poll(() => socket.heard('/topic/chat')).toHaveLength(40);
});

test('PgBouncer in transaction mode is named, with the remedy', async () => {
  expect(await refusalAt(await throughPgBouncer('transaction'))).toContain('pool_mode = session');
});
