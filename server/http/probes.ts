import { setTimeout } from 'node:timers/promises';
import type { FastifyInstance } from 'fastify';
import { sql } from 'kysely';
import manifest from '../../package.json' with { type: 'json' };
import { second } from '../clock';
import type { Storage } from '../db/transaction';
import type { Route } from './route';

export const healthPath = '/health';

/** A database that takes longer over nothing counts as away. */
const patienceMs = 3 * second;

export function serveHealth(api: FastifyInstance, isWell: () => Promise<boolean>) {
  api.get(healthPath, async (_request, reply) => {
    const well = await isWell();
    reply.status(well ? 200 : 503).header('cache-control', 'no-store');
    return { status: well ? 'ok' : 'unavailable', version: manifest.version };
  });
}

type Routes = Record<string, Route[]>;

/** What balancers and tools ask: public, and without the envelope. A caller who brings a token is told of more. */
export function serveProbes(
  api: FastifyInstance,
  { db, bus }: Storage,
  routes: Routes,
  routesFor: (authorization: string) => Promise<Routes>,
) {
  serveHealth(api, async () => {
    if (db.pool?.().hasJustLostOne) return false;
    const answers = await Promise.race([
      sql`select 1`.execute(db).then(Boolean, () => false),
      setTimeout(patienceMs, false, { ref: false }),
    ]);
    return answers && !bus.isInterrupted();
  });

  const describe = async (more: Routes = {}) =>
    (await import('./openapi')).describeApi({ ...routes, ...more });
  let publicDocument: Promise<object> | undefined;
  api.get('/openapi.json', async ({ headers: { authorization } }, reply) => {
    if (!authorization) return (publicDocument ??= describe());
    reply.header('cache-control', 'no-store');
    return describe(await routesFor(authorization));
  });
}
