import { randomUUID } from 'node:crypto';
import { fastify, type FastifyInstance, LogController } from 'fastify';
import { limits } from '#contract/limits';
import { second } from '../clock';
import { serveConsole } from './console-files';
import { answerUnparsed, nothingHere, sendError } from './errors';
import { guardConnections, timeoutsFor, watchForStalls } from './overload/stalls';
import { loggerOptions, logRequests, type LogSettings } from './request-log';
import { addSecurityHeaders } from './security-headers';

const shutdownGraceMs = 1000;

export interface HttpOptions {
  /** The folder of the built console. Without it, only the API is served. */
  web?: string | undefined;
  tls?: { cert: Buffer; key: Buffer } | undefined;
  /** The proxies whose word is taken for a caller's address. */
  trustProxy?: string[] | undefined;
  log?: LogSettings | undefined;
  /** Lets pages load images from any host. */
  foreignImages?: boolean;
  /** How long a request may make no progress. */
  stallMs?: number;
  /** No request is answered before this resolves, though the server already listens. */
  started?: Promise<void>;
}

/** Everything but the API: the console's files, headers, errors and the request log. */
export async function createServer(options: HttpOptions): Promise<FastifyInstance> {
  const { web, tls, trustProxy, log = { level: 'error', stream: process.stderr } } = options;
  const { started, stallMs = limits.stallSeconds * second } = options;
  const timeouts = timeoutsFor(stallMs);
  const app = fastify({
    http: timeouts.headers,
    ...(tls && { https: { ...tls, ...timeouts.headers, handshakeTimeout: stallMs } }),
    connectionTimeout: timeouts.idleMs,
    trustProxy: trustProxy ?? false,
    logger: loggerOptions(log),
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    bodyLimit: limits.bodyBytes,
    // As long as Node lets a request line be, so that too many ids are refused by name.
    routerOptions: { maxParamLength: 16_384 },
    // These requests pass no hook.
    frameworkErrors(error, request, reply) {
      watchForStalls(request, reply, stallMs);
      sendError(error, request, reply);
    },
    clientErrorHandler: answerUnparsed,
  });
  // Otherwise a body would be read whole before an unknown path was refused.
  app.removeAllContentTypeParsers();
  app.setErrorHandler(sendError);
  app.setNotFoundHandler((request, reply) => sendError(nothingHere(), request, reply));
  app.addHook('preClose', (done) => {
    setTimeout(() => app.server.closeAllConnections(), shutdownGraceMs).unref();
    done();
  });

  guardConnections(app, stallMs);
  if (started) app.addHook('onRequest', () => started);
  logRequests(app);
  addSecurityHeaders(app, options.foreignImages ?? false);
  if (web) await serveConsole(app, web);
  return app;
}
