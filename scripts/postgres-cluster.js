import { execFileSync, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram } from './find-program.js';
import { freePort } from './free-port.js';
import { fail, STOP_SIGNALS } from './run.js';

/** Debian keeps each version's server programs here, off PATH. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

function programFolder() {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const newestFirst = versions.toSorted((a, b) => Number(b) - Number(a));
  const initdb =
    findProgram(
      ['initdb'],
      newestFirst.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
    ) ?? fail('PostgreSQL was not found: install version 15 or later, or put its initdb on PATH.');
  return dirname(realpathSync(initdb));
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser() {
  if (process.getuid?.() !== 0) return undefined;
  const id = (/** @type {string} */ flag) =>
    Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

/** Starts a PostgreSQL cluster, which is removed when this process ends at the latest. The URL is its superuser's. */
export async function startTemporaryCluster() {
  const programs = programFolder();
  const user = unprivilegedUser();
  const port = await freePort();
  const password = randomUUID();

  // Dying of a signal would skip the exit handler.
  for (const signal of STOP_SIGNALS) process.on(signal, () => process.exit(1));
  const folder = mkdtempSync(join(tmpdir(), 'outpost-postgres-'));
  const options = { ...user, cwd: folder, env: { ...process.env, PGDATA: join(folder, 'data') } };
  /** @type {(program: string, ...args: string[]) => boolean} */
  const succeeds = (program, ...args) =>
    spawnSync(join(programs, program), args, { ...options, stdio: ['ignore', 'ignore', 'inherit'] })
      .status === 0;
  const stop = (/** @type {'fast' | 'immediate'} */ mode) => succeeds('pg_ctl', 'stop', `--mode=${mode}`);
  function start() {
    if (!succeeds('pg_ctl', 'start', '--log=log')) {
      fail(`The test cluster did not start:\n${readFileSync(join(folder, 'log'), 'utf8')}`);
    }
  }
  function remove() {
    if (existsSync(join(folder, 'data/postmaster.pid'))) stop('immediate');
    rmSync(folder, { recursive: true, force: true });
  }
  process.on('exit', remove);

  writeFileSync(join(folder, 'password'), password);
  if (user) for (const path of [folder, join(folder, 'password')]) chownSync(path, user.uid, user.gid);
  const created = succeeds(
    'initdb',
    '--username=postgres',
    '--auth=scram-sha-256',
    '--pwfile=password',
    '--no-sync',
    '--encoding=UTF8',
    '--locale=C',
    // Text sorts as in English here, so a query that forgets COLLATE "C" disagrees with SQLite.
    '--locale-provider=icu',
    '--icu-locale=en-US',
  );
  if (!created) fail('The test cluster could not be created: it needs PostgreSQL 15 or later, with ICU.');

  appendFileSync(
    join(folder, 'data/postgresql.conf'),
    `listen_addresses = '127.0.0.1'\nport = ${port}\nunix_socket_directories = ''\nfsync = off\n`,
  );
  start();
  return { url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`, start, stop, remove };
}
