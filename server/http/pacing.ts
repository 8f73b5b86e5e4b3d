import type { Server } from 'node:net';
import { setImmediate } from 'node:timers';
import { limits } from '#contract/limits';
import { ServerBusy } from '../db/write-queue';

/** A turn of the event loop starts at least this many, and one more for every 2 ms that it has had to wait. */
const fewest = 2;
const msPerStart = 2;
/** While connections are coming in, there is no such minimum and the pace is slower. */
const msPerStartWhileAccepting = 5;

/**
 * Lets writes start a few at a time, taking turns by session, so that a turn of the event loop stays short however many
 * arrive at once. Reads, sign-ins and heartbeats then pass between them. So do new connections, of which Node accepts
 * only one in each turn: while they keep coming, writes all but stand aside.
 *
 * @example const pace = pacing(app.server); await pace(sessionId);
 */
export function pacing(server: Server) {
  /** In the order of their next turns. */
  const lines = new Map<string, (() => void)[]>();
  let hasAccepted = false;
  let waitingSince = 0;
  server.on('connection', () => (hasAccepted = true));

  function takeTurn() {
    const waitedMs = performance.now() - waitingSince;
    let starts = Math.floor(
      hasAccepted ? waitedMs / msPerStartWhileAccepting : fewest + waitedMs / msPerStart,
    );
    if (starts > 0) waitingSince = performance.now();
    hasAccepted = false;

    for (const [sessionId, line] of lines) {
      if (starts-- <= 0) break;
      line.shift()?.();
      lines.delete(sessionId);
      if (line.length > 0) lines.set(sessionId, line);
    }
    if (lines.size > 0) setImmediate(takeTurn);
  }

  return (sessionId: string) =>
    new Promise<void>((start, refuse) => {
      const line = lines.get(sessionId) ?? [];
      if (line.length === 0 && lines.size >= limits.usersWaiting) return refuse(new ServerBusy());
      if (lines.size === 0) {
        waitingSince = performance.now();
        setImmediate(takeTurn);
      }
      line.push(start);
      lines.set(sessionId, line);
    });
}
