import { createHash, timingSafeEqual } from 'node:crypto';
import type { FastifyInstance } from 'fastify';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { basePath } from '#contract/endpoint';
import type { Database } from '../db/database';
import { bearerToken } from '../identity/tokens';

const digestOf = (text = '') => createHash('sha256').update(text).digest();

/** A value, under these labels. */
type Reading = [labels: Record<string, string>, value: number];

/** Adds the figures that the server keeps anyway, which are read at each scrape. */
function addReadings(registry: Registry, app: FastifyInstance, { queues, pool }: Database) {
  function add(name: string, help: string, read: () => Reading[]) {
    const labelNames = Object.keys(read()[0]?.[0] ?? {});
    const options = { name: `outpost_${name}`, help, labelNames, registers: [], collect };
    const metric: Counter | Gauge = name.endsWith('_total') ? new Counter(options) : new Gauge(options);
    function collect() {
      metric.reset();
      for (const [labels, value] of read()) metric.inc(labels, value);
    }
    registry.registerMetric(metric);
  }
  const byKind = (count: 'waiting' | 'running' | 'turnedAway') => () =>
    Object.entries(queues).map(([kind, queue]): Reading => [{ kind }, queue.counts()[count]]);

  add('writes_waiting', 'Writes that wait for their turn.', byKind('waiting'));
  add('writes_running', 'Writes that have their turn.', byKind('running'));
  add('writes_turned_away_total', 'Writes that got no turn, or whose caller had left.', byKind('turnedAway'));
  add('sockets', 'Open live connections.', () => [[{}, app.websocketServer.clients.size]]);
  if (!pool) return;
  add('pool_size', 'The most connections that the pool opens.', () => [[{}, pool().size]]);
  add('pool_connections', 'Open connections to PostgreSQL.', () => [
    [{ state: 'busy' }, pool().open - pool().idle],
    [{ state: 'idle' }, pool().idle],
  ]);
  add('pool_waiting', 'Queries and writes that wait for a connection.', () => [[{}, pool().waiting]]);
  add('pool_lost_total', 'Connections that went silent and were dropped.', () => [[{}, pool().lost]]);
}

/** Serves this node's figures in Prometheus's format, to whoever brings the token. Call it before adding the API's routes. */
export function serveMetrics(app: FastifyInstance, db: Database, token: string) {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  addReadings(registry, app, db);

  const requests = new Histogram({
    name: 'outpost_request_duration_seconds',
    help: 'Answered requests, by the pattern of their path.',
    labelNames: ['method', 'route', 'status'],
    buckets: [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10],
    registers: [registry],
  });
  app.addHook('onResponse', ({ method, routeOptions: { url } }, { statusCode, elapsedTime }, done) => {
    // Never the caller's own words, which could make any number of series.
    const call = url?.startsWith(basePath) ? { method, route: url } : { method: '', route: 'other' };
    requests.observe({ ...call, status: statusCode }, elapsedTime / 1000);
    done();
  });

  app.get(`${basePath}/metrics`, ({ headers }, reply) => {
    reply.header('cache-control', 'no-store').type(registry.contentType);
    if (timingSafeEqual(digestOf(bearerToken(headers.authorization)), digestOf(token)))
      return registry.metrics();
    reply.status(401).header('www-authenticate', 'Bearer');
    return Promise.resolve('Send OUTPOST_METRICS_TOKEN as a Bearer token.\n');
  });
}
