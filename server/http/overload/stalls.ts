import type { IncomingMessage } from 'node:http';
import { Socket } from 'node:net';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { limits } from '#contract/limits';

// A stalled caller is hung up on without an answer. An envelope would make the console take its change for refused.

/** A stall must show at this many checks in a row, so that a pause of the server itself never counts as one. */
const checks = 3;

/** Node's own timeouts: for headers that never end, and for a connection on which nothing moves either way. */
export const timeoutsFor = (stallMs: number) => ({
  headers: { headersTimeout: stallMs, connectionsCheckingInterval: Math.ceil(stallMs / checks) },
  // A slow reader shows progress only each time that it has emptied much of the system's buffer.
  idleMs: 2 * stallMs,
});

/** An injected request has no socket, and all of its body is there. */
const isArriving = ({ socket, complete, headers }: IncomingMessage) =>
  socket instanceof Socket &&
  !complete &&
  (Number(headers['content-length']) > 0 || 'transfer-encoding' in headers);

/** Hangs up on a body that has stopped or only drips, and on a caller who does not take the answer. */
export function watchForStalls({ raw: request }: FastifyRequest, reply: FastifyReply, stallMs: number) {
  const { socket } = request;
  // With nothing left to send, the silence is the server's: an import takes minutes.
  reply.raw.on('timeout', () => socket.writableLength > 0 && socket.destroy());
  if (!isArriving(request)) return;

  let bytesAtProgress = socket.bytesRead;
  let failedChecks = 0;
  const timer = setInterval(() => {
    if (request.complete || socket.destroyed) return clearInterval(timer);
    const isServerBehind = request.readableLength > 0;
    if (isServerBehind || socket.bytesRead - bytesAtProgress >= limits.stallBytes) {
      bytesAtProgress = socket.bytesRead;
      failedChecks = 0;
    } else if (++failedChecks >= checks) socket.destroy();
  }, stallMs / checks).unref();
  request.once('end', () => clearInterval(timer));
}

/**
 * For an answer that is ready before the whole body has come, such as a 401. A browser reads no answer until it has
 * sent everything, and a hang-up would show as a broken link. So the rest is read, and thrown away.
 */
function discardRest(request: IncomingMessage, reply: FastifyReply) {
  const { socket } = request;
  if (!reply.raw.shouldKeepAlive) {
    const close = () => socket.end();
    reply.raw.once('finish', () => (request.readableEnded ? close() : request.once('end', close)));
  }
  reply.header('connection', 'keep-alive');
  reply.raw.once('finish', () => request.unpipe().resume());
}

export function guardConnections(app: FastifyInstance, stallMs: number) {
  app.addHook('onRequest', (request, reply, done) => {
    watchForStalls(request, reply, stallMs);
    done();
  });
  app.addHook('onSend', (request, reply, _payload, done) => {
    if (isArriving(request.raw)) discardRest(request.raw, reply);
    done();
  });
}
