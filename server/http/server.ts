import { randomUUID } from 'node:crypto';
import { fastify, type FastifyInstance, LogController } from 'fastify';
import { limits } from '#contract/limits';
import { serveConsole } from './console-files';
import { answerUnparsed, nothingHere, sendError } from './errors';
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
}

/** Everything but the API: the console's files, headers, errors and the request log. */
export async function createServer(options: HttpOptions): Promise<FastifyInstance> {
  const { web, tls, trustProxy, log = { level: 'error', stream: process.stderr } } = options;
  const app = fastify({
    ...(tls && { https: tls }),
    trustProxy: trustProxy ?? false,
    logger: loggerOptions(log),
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    bodyLimit: limits.bodyBytes,
    // As long as Node lets a request line be, so that too many ids are refused by name.
    routerOptions: { maxParamLength: 16_384 },
    frameworkErrors: sendError,
    clientErrorHandler: answerUnparsed,
  });
  app.setErrorHandler(sendError);
  app.setNotFoundHandler((request, reply) => sendError(nothingHere(), request, reply));
  app.addHook('preClose', (done) => {
    setTimeout(() => app.server.closeAllConnections(), shutdownGraceMs).unref();
    done();
  });

  logRequests(app);
  addSecurityHeaders(app, options.foreignImages ?? false);
  if (web) await serveConsole(app, web);
  return app;
}
