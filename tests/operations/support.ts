import { sql } from 'kysely';
import { expect, onTestFinished } from 'vitest';
import { openDatabase } from '../../server/storage';
import { folder, outpost } from '../support/cli';
import { freshDatabase } from '../support/database';
import { chosenPassword, httpClient } from '../support/http-client';
import { distantLink } from '../support/stand-ins/distant-link';

export const engines = ['sqlite', 'postgres'];

/** An empty database for the running test: where it is, and the settings that name it. */
export async function emptyDatabase(engine, cluster?) {
  if (engine === 'sqlite') {
    const data = folder();
    return { location: `${data}/outpost.db`, settings: { OUTPOST_DATA: data } };
  }
  const { location, drop } = await freshDatabase(cluster);
  if (!cluster) onTestFinished(drop);
  return { location, settings: { OUTPOST_DATABASE: location } };
}

export const runCommand = (args, { settings }) => outpost(args, settings).ended;

/** A new database into which the backup has been restored. */
export async function restored(file, engine) {
  const target = await emptyDatabase(engine);
  expect(await runCommand(['restore', file], target)).toMatchObject({ exitCode: 0, stderr: '' });
  return target;
}

/** The built server, until the test ends. */
export async function startNode({ settings }, args = []) {
  const run = outpost(['serve', ...args], { OUTPOST_ADMIN_PASSWORD: chosenPassword, ...settings });
  const url = await run.listening();
  return { ...run, url, ...httpClient(url), as: ({ accessToken }) => httpClient(url, accessToken) };
}

/**
 * Two nodes at different distances from one PostgreSQL, so that a write which starts later can finish sooner. As on a
 * slow disk, each insert into `table` takes up to `mostMs`.
 */
export async function racingNodes(table, mostMs) {
  const database = await emptyDatabase('postgres');
  const nodes = [];
  for (const roundTripMs of [1, 3]) {
    const link = await distantLink(database.location, roundTripMs);
    onTestFinished(link.close);
    nodes.push(await startNode({ settings: { OUTPOST_DATABASE: link.location } }));
  }
  const db = await openDatabase(database.location);
  onTestFinished(() => db.destroy());
  await sql`create function linger() returns trigger language plpgsql
      as $$begin perform pg_sleep(random() * ${sql.lit(mostMs / 1000)}); return null; end$$;
    create trigger linger after insert on ${sql.table(table)} execute function linger()`.execute(db);
  return { db, nodes, admin: await nodes[0].signIn() };
}
