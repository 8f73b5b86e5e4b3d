import { PassThrough } from 'node:stream';
import proxy from '@fastify/http-proxy';
import type { FastifyInstance } from 'fastify';
import { basePath } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { minute } from './clock';
import { serveHealth } from './http/probes';
import { createServer, type HttpOptions } from './http/server';

/** The console's own timeout, which an import may need. */
const patienceMs = 100 * minute;

/** The console in front of someone else's back end: every call below the base path goes to `api`. */
export async function buildFront(api: URL, options: HttpOptions): Promise<FastifyInstance> {
  // Such servers keep avatars and the images of notices on a file host of their own.
  const app = await createServer({ ...options, foreignImages: true });
  await app.register(
    (scope, _options, done) => {
      serveHealth(scope, () => Promise.resolve(true));
      done();
    },
    { prefix: basePath },
  );
  // If the back end answers early, the proxy destroys the stream that it was sending. The rest of the request must
  // stay readable, or its sender never gets to the answer.
  app.addHook('preParsing', (request, _reply, body, done) => {
    const copy = new PassThrough().on('error', () => {});
    request.raw.once('error', (error) => copy.destroy(error));
    done(null, body.pipe(copy));
  });
  await app.register(proxy, {
    prefix: basePath,
    upstream: api.origin,
    rewritePrefix: api.pathname.replace(/\/$/, ''),
    websocket: true,
    wsServerOptions: { maxPayload: 2 * limits.frameBytes },
    retryMethods: [],
    // The plugin would log each address with its query, where a reset password travels.
    logLevel: 'silent',
    // It also takes any certificate, unless told otherwise.
    undici: { connect: { rejectUnauthorized: true }, headersTimeout: patienceMs, bodyTimeout: patienceMs },
    replyOptions: {
      rewriteRequestHeaders: ({ ip }, headers) => ({ ...headers, 'x-forwarded-for': ip }),
      onError(reply, { error }) {
        app.log.error({ reqId: reply.request.id }, `The back end did not answer (${error.message})`);
        // No envelope, so that the console counts it as being offline.
        void reply.status(502).type('text/plain').send('The back end did not answer');
      },
    },
  });
  await app.ready();
  return app;
}
