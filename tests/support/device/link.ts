import { createHash } from 'node:crypto';
import type { InjectOptions } from 'fastify';
import type { TestServer } from '../server';

export type Link = (url: string, init: RequestInit) => Promise<Response>;

export const lost = () => Promise.reject(new TypeError('Failed to fetch'));

/** Hands a request to the real app. The answer's body is as it would be on the wire. */
export const inject = (server: TestServer, url: string, init: RequestInit, headers = {}) =>
  server.app.inject({
    method: init.method as InjectOptions['method'],
    url,
    headers: { ...Object.fromEntries(new Headers(init.headers)), ...headers },
    payload: (init.body as string | FormData | null) ?? undefined,
  });

/** A link that never fails. */
export const linkTo =
  (server: TestServer): Link =>
  async (url, init) => {
    const { rawPayload, statusCode, headers } = await inject(server, url, init);
    return new Response(rawPayload, { status: statusCode, headers: headers as Record<string, string> });
  };

export const isBatch = (url: string, { method }: RequestInit) => method === 'POST' && url.endsWith('/batch');

const busy = { code: 'A0502', data: null, msg: 'The server is busy' };

export const turnedAway = (seconds = 1) =>
  Response.json(busy, { status: 429, headers: { 'retry-after': String(seconds) } });

/** As a server that tries only so many of a request's changes, and is then out of time or busy. */
export const stoppingEarly =
  (link: Link, { after, isBusy = false }): Link =>
  async (url, init) => {
    if (!isBatch(url, init))
      return isBusy && after === 0 && init.method !== 'GET' ? turnedAway() : link(url, init);
    const { changes } = JSON.parse(init.body as string);
    const reply = await link(url, { ...init, body: JSON.stringify({ changes: changes.slice(0, after) }) });
    if (!reply.ok || !isBusy || after >= changes.length) return reply;
    const envelope = await reply.json();
    if (envelope.data.length === after && envelope.data.every(({ status }) => status === 200))
      envelope.data.push({ ...busy, status: 429, retryAfter: 1 });
    return Response.json(envelope, reply);
  };

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed: number) {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}
