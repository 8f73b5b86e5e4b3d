import type { Server } from 'node:net';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { writeQueue } from '../../db/write-queue';

const startsInTurn = 4;

/** Between two starts while connections are coming in: short for a colleague beside one script, long for a crowd. */
const pauseMs = (callers: number) => Math.min(5 * callers, 100);

/** A start costs little until its first query is answered. Without a rest, a crowd's work would all land at once. */
const restMs = (callers: number) => Math.min(Math.floor(callers / 50), 12);

/**
 * Lets requests start a few at a time, taking turns by caller, so that a turn of the event loop stays short however many
 * arrive at once. Reads, sign-ins and heartbeats then pass between them. So do new connections, of which Node accepts
 * only one in each turn: while they keep coming, these requests all but stand aside.
 *
 * @example const pace = pacing(app.server, 4000); await pace(sessionId);
 */
export function pacing(server: Server, longestWaitMs: number) {
  // Wide, because refusing a burst all at once would itself make a long turn.
  const queue = writeQueue({ slots: 1, slotsEach: 1, callers: 2000, waitingEach: 2000, longestWaitMs });
  let hasAccepted = false;
  let startsLeft = 0;
  let lastStart = -Infinity;
  server.on('connection', () => (hasAccepted = true));

  async function takeStart() {
    while (startsLeft === 0) {
      await setImmediate();
      const { callers } = queue.counts();
      if (hasAccepted) {
        hasAccepted = false;
        if (performance.now() - lastStart >= pauseMs(callers)) startsLeft = 1;
      } else {
        if (restMs(callers) > 0) await setTimeout(restMs(callers));
        startsLeft = startsInTurn;
      }
    }
    startsLeft--;
    lastStart = performance.now();
  }

  return (id: string) => queue.run({ id }, takeStart);
}
