import type { Server } from 'node:net';
import { setImmediate } from 'node:timers';

/** In one turn of the event loop. */
const requestsInTurn = 4;
/** Between two requests, while connections are coming in. */
const pauseMs = 5;

/**
 * Lets writes start a few at a time, taking turns by caller, so that a turn of the event loop stays short however many
 * arrive at once. Reads, sign-ins and heartbeats then pass between them. So do new connections, of which Node accepts
 * only one in each turn: while they keep coming, writes all but stand aside.
 *
 * @example const pace = pacing(app.server); await pace(request.headers.authorization);
 */
export function pacing(server: Server) {
  /** In the order of their next turns. */
  const lines = new Map<string, (() => void)[]>();
  let hasAccepted = false;
  let lastStart = 0;
  server.on('connection', () => (hasAccepted = true));

  function startNext() {
    const [caller, line] = lines.entries().next().value ?? [];
    if (caller === undefined || !line) return;
    line.shift()?.();
    lastStart = performance.now();
    lines.delete(caller);
    if (line.length > 0) lines.set(caller, line);
  }

  function takeTurn() {
    if (!hasAccepted) for (let started = 0; started < requestsInTurn; started++) startNext();
    else if (performance.now() - lastStart >= pauseMs) startNext();
    hasAccepted = false;
    if (lines.size > 0) setImmediate(takeTurn);
  }

  return (caller: string) =>
    new Promise<void>((start) => {
      if (lines.size === 0) setImmediate(takeTurn);
      const line = lines.get(caller) ?? [];
      line.push(start);
      lines.set(caller, line);
    });
}
