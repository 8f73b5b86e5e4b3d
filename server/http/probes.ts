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

/** What balancers and tools ask: public, and without the envelope. */
export function serveProbes(api: FastifyInstance, { db, bus }: Storage, routes: Record<string, Route[]>) {
  serveHealth(api, async () => {
    if (db.pool?.().hasJustLostOne) return false;
    const answers = await Promise.race([
      sql`select 1`.execute(db).then(Boolean, () => false),
      setTimeout(patienceMs, false, { ref: false }),
    ]);
    return answers && !bus.isInterrupted();
  });

  let document: Promise<object> | undefined;
  api.get(
    '/openapi.json',
    () => (document ??= import('./openapi').then(({ describeApi }) => describeApi(routes))),
  );
}
