import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { startTemporaryCluster } from '../../../scripts/postgres-cluster.js';
import { withStorage } from '../../../server/storage';
import { chosenPassword } from '../../support/http-client';
import { built, launch } from '../../support/program';
import { addSignedInPeople } from './people';

const roundTripMs = 5;

export const engineNames = { sqlite: 'SQLite', postgres: `PostgreSQL ${roundTripMs} ms away` };

function sqliteFile() {
  const data = mkdtempSync(join(tmpdir(), 'outpost-bench-'));
  const remove = () => rmSync(data, { recursive: true });
  return { location: join(data, 'outpost.db'), settings: { OUTPOST_DATA: data }, remove };
}

async function distantPostgres() {
  const cluster = await startTemporaryCluster();
  // The tests' clusters do not wait for the disk.
  await withStorage(cluster.url, async ({ db }) => {
    await sql`alter system set fsync = on`.execute(db);
    await sql`select pg_reload_conf()`.execute(db);
  });
  const relay = fork(join(import.meta.dirname, 'relay.ts'), [cluster.url, String(roundTripMs)]);
  const heard = async () => (await once(relay, 'message'))[0];
  return {
    location: cluster.url,
    settings: { OUTPOST_DATABASE: await heard() },
    /** So far, of all nodes. */
    roundTrips: () => relay.send('') && heard(),
    remove() {
      relay.disconnect();
      cluster.remove();
    },
  };
}

/** A new database on which built servers can be started. Its people hold ADMIN, so every check of rights runs. */
export async function openSite(engine: keyof typeof engineNames, count: number) {
  const database = engine === 'sqlite' ? sqliteFile() : await distantPostgres();
  const people = await addSignedInPeople(database.location, count, 'ADMIN');

  async function startNode(settings = {}) {
    const run = launch(built, ['serve'], {
      ...database.settings,
      OUTPOST_ADMIN_PASSWORD: chosenPassword,
      ...settings,
    });
    // Its log is written, as in production, and not kept.
    run.child.stderr.removeAllListeners('data').resume();
    const kill = () => run.child.kill('SIGKILL');
    process.once('exit', kill);
    const stop = () => run.stop('SIGTERM').then(() => process.off('exit', kill));
    return { url: await run.listening(), stop };
  }
  return { ...database, people, startNode };
}
