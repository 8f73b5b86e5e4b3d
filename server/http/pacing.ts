import type { Server } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { writeQueue } from '../db/write-queue';

const startsInTurn = 4;

/** Between two starts while connections are coming in: short for a colleague beside one script, long for a crowd. */
const pauseMs = (callers: number) => Math.min(5 * callers, 100);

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
  let accepted = 0;
  let startsLeft = 0;
  let lastStart = -Infinity;
  server.on('connection', () => accepted++);

  async function takeStart() {
    while (startsLeft === 0) {
      const before = accepted;
      await setImmediate();
      if (accepted === before) startsLeft = startsInTurn;
      else if (performance.now() - lastStart >= pauseMs(queue.counts().callers)) startsLeft = 1;
    }
    startsLeft--;
    lastStart = performance.now();
  }

  return (id: string) => queue.run({ id }, takeStart);
}
