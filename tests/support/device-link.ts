import { createHash } from 'node:crypto';
import type { InjectOptions } from 'fastify';
import type { TestServer } from './server';

export type Link = (url: string, init: RequestInit) => Promise<Response>;

export const lost = () => Promise.reject(new TypeError('Failed to fetch'));

/** Hands a request to the real app. The answer's body is as it would be on the wire. */
export const inject = (server: TestServer, url: string, init: RequestInit, headers = {}) =>
  server.app.inject({
    method: init.method as InjectOptions['method'],
    url,
    headers: { ...Object.fromEntries(new Headers(init.headers)), ...headers },
    payload: (init.body as string | null) ?? undefined,
  });

/** A link that never fails. */
export const linkTo =
  (server: TestServer): Link =>
  async (url, init) => {
    const { body, statusCode, headers } = await inject(server, url, init);
    return new Response(body, { status: statusCode, headers: headers as Record<string, string> });
  };

/** Numbers from 0 up to 1, the same for the same seed. */
export function seededRandom(seed: number) {
  let drawn = 0;
  return () => createHash('sha256').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
}
