import { onTestFinished } from 'vitest';
import { folder, outpost } from '../support/cli';
import { freshDatabase } from '../support/database';
import { chosenPassword, httpClient } from '../support/http-client';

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

/** The built server, until the test ends. */
export async function startNode({ settings }, args = []) {
  const run = outpost(['serve', ...args], { OUTPOST_ADMIN_PASSWORD: chosenPassword, ...settings });
  const url = await run.listening();
  return { ...run, url, ...httpClient(url), as: ({ accessToken }) => httpClient(url, accessToken) };
}
