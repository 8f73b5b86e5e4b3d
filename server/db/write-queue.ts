import { randomInt } from 'node:crypto';
import { codes } from '#contract/codes';
import { limits } from '#contract/limits';
import { second } from '../clock';
import { noRoom, Refusal } from '../refusal';

/** A write that was not applied for want of room. Nothing is wrong with it, so it is not logged as refused. */
export class ServerBusy extends Refusal {
  constructor() {
    const wording = {
      en: 'The server has too many changes waiting. Try again in a few seconds',
      zh: '服务器上等待处理的修改过多，请稍后重试',
    };
    // Spread out, so that those who were turned away together do not come back together.
    super(429, codes.tooManyRequests, wording, noRoom(randomInt(1, 6)));
  }
}

/** Whoever waits for a write's answer. */
export interface Caller {
  id: string;
  /** If so by its turn, the write is dropped: their outbox will send it again. */
  hasLeft?: () => boolean;
}

interface Room {
  /** How many writes may run at once, in all and for one caller. */
  slots: number;
  slotsEach: number;
  /** How many callers may have writes in the queue, and how many each. */
  callers?: number;
  waitingEach?: number;
  longestWaitMs?: number;
}

/** One caller's writes. Each that waits is a function that starts it. */
interface Line {
  running: number;
  waiting: Set<() => void>;
}

export type WriteQueue = ReturnType<typeof writeQueue>;

/**
 * Lets a few writes run at once, and has the rest take turns by caller. They wait here rather than for a lock in
 * the database, where each would hold a connection and leave none for reads.
 */
export function writeQueue({
  slots,
  slotsEach,
  callers = limits.usersWaiting,
  waitingEach = limits.writesWaiting,
  longestWaitMs = limits.waitSeconds * second,
}: Room) {
  /** In the order of their next turns. */
  const lines = new Map<string, Line>();
  const counts = { running: 0, waiting: 0, turnedAway: 0 };

  function startNext() {
    for (const [id, line] of lines) {
      if (counts.running >= slots) return;
      const [start] = line.waiting;
      if (!start || line.running >= slotsEach) continue;
      lines.delete(id);
      lines.set(id, line);
      start();
    }
  }

  function turnAway() {
    counts.turnedAway++;
    return new ServerBusy();
  }

  /** Resolves once the write holds a slot. */
  const turnIn = (line: Line, isBounded: boolean) =>
    new Promise<void>((resolve, reject) => {
      const leave = () => {
        clearTimeout(timer);
        line.waiting.delete(start);
        counts.waiting--;
      };
      const start = () => {
        leave();
        line.running++;
        counts.running++;
        resolve();
      };
      const giveUp = () => {
        leave();
        reject(turnAway());
      };
      const timer = isBounded ? setTimeout(giveUp, longestWaitMs) : undefined;
      line.waiting.add(start);
      counts.waiting++;
      startNext();
    });

  return {
    counts: () => ({ ...counts, callers: lines.size }),

    /** Without a caller the write is the server's own, and waits for as long as it takes. */
    async run<T>(caller: Caller | undefined, write: () => Promise<T>): Promise<T> {
      const id = caller?.id ?? '';
      const line = lines.get(id) ?? { running: 0, waiting: new Set() };
      const isFull = lines.has(id) ? line.waiting.size >= waitingEach : lines.size >= callers;
      if (caller && isFull) throw turnAway();

      lines.set(id, line);
      let hasSlot = false;
      try {
        await turnIn(line, caller !== undefined);
        hasSlot = true;
        if (caller?.hasLeft?.()) throw turnAway();
        return await write();
      } finally {
        if (hasSlot) {
          line.running--;
          counts.running--;
          // Whoever came while it ran goes before this caller's next.
          lines.delete(id);
          lines.set(id, line);
        }
        if (line.running + line.waiting.size === 0 && lines.get(id) === line) lines.delete(id);
        startNext();
      }
    },
  };
}

/** A whole site signs in or renews its tokens within the same minute, and each of those writes is brief. */
const peopleSigningIn = 5000;

export const writeQueues = (rooms: Record<'structural' | 'ordinary' | 'session', Room>) => ({
  structural: writeQueue(rooms.structural),
  ordinary: writeQueue(rooms.ordinary),
  session: writeQueue({ ...rooms.session, callers: peopleSigningIn }),
});
