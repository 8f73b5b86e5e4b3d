import type { FastifyInstance, FastifyRequest } from 'fastify';
import { basePath } from '#contract/endpoint';
import { healthPath } from './probes';

export const logLevels = ['info', 'error', 'silent'] as const;

export interface LogSettings {
  level: (typeof logLevels)[number];
  stream: { write: (line: string) => void };
}

// A query may hold a password, and a driver's error the values of a row.
const serializers = {
  path: (url: string) => url.split('?', 1).join().slice(0, 200),
  req: ({ method }: { method: string }) => ({ method }),
  err: ({ name, message, stack = '' }: Error) => ({ type: name, message, stack }),
};

export const loggerOptions = ({ level, stream }: LogSettings) => ({
  level,
  stream,
  serializers,
  timestamp: () => `,"time":"${new Date().toISOString()}"`,
  formatters: { level: (label: string) => ({ level: label }) },
});

interface Notes {
  userId?: string;
  code?: string;
}

const notes = new WeakMap<FastifyRequest, Notes>();

/** Adds to the line that the request will leave. */
export const noteForLog = (request: FastifyRequest, note: Notes) =>
  void notes.set(request, { ...notes.get(request), ...note });

/** One line for each call to the API, under the id that its answer and its audit entries also carry. */
export function logRequests(app: FastifyInstance) {
  app.addHook('onRequest', (request, reply, done) => {
    reply.header('x-request-id', request.id);
    done();
  });
  app.addHook('onResponse', (request, { statusCode: status, elapsedTime }, done) => {
    const { id: reqId, method, url: path, ip } = request;
    const isRoutine = !path.startsWith(basePath) || (path === basePath + healthPath && status === 200);
    if (!isRoutine)
      app.log.info({ reqId, method, path, status, ms: Math.round(elapsedTime), ip, ...notes.get(request) });
    done();
  });
}
