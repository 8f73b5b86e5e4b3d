import { setTimeout } from 'node:timers/promises';
import type { ChatMessage } from '#contract/chat';
import type { Background } from '../background';
import { type Publication, publication } from './publication';

const messagesPerRound = 100;
const waitingMax = 5000;
/** Each send is a call to the system. Past this many in a round, its messages travel together. */
const separateSendsMax = 2000;

export interface ChatSource {
  /** In this order. An event is too small to carry the text. */
  findMessages: (ids: string[]) => Promise<ChatMessage[]>;
  /** Which of these users may be in the room. */
  membersAmong: (userIds: string[]) => Promise<string[]>;
}

interface Wiring extends ChatSource {
  onlineUsers: () => string[];
  sendTo: (userIds: string[], published: Publication) => void;
  /** Messages were dropped, so listeners must be made to read the room again. */
  onOverflow: () => void;
  onFault: (error: unknown) => void;
  background: Background;
}

/**
 * Passes messages on, in order, to the users who may hear them. All that have come during one round share the next,
 * so a busier room makes rounds larger, not more frequent.
 */
export function chatRelay(wiring: Wiring) {
  const { findMessages, membersAmong, onlineUsers, sendTo, onOverflow, onFault, background } = wiring;
  const mayHear = new Map<string, boolean>();
  /** Users to drop from `mayHear` before the next round, so that no message overtakes the loss of a right. */
  const outdated = new Set<string>();
  let waiting: string[] = [];
  let isRunning = false;

  async function listeners() {
    for (const userId of outdated) mayHear.delete(userId);
    outdated.clear();
    const online = onlineUsers();
    const unknown = online.filter((userId) => !mayHear.has(userId));
    const members = new Set(await membersAmong(unknown));
    for (const userId of unknown) mayHear.set(userId, members.has(userId));
    return online.filter((userId) => mayHear.get(userId));
  }

  async function round(ids: string[]) {
    const messages = await findMessages(ids);
    const userIds = await listeners();
    const startedAt = performance.now();
    const areMany = messages.length * userIds.length > separateSendsMax;
    for (const some of areMany ? [messages] : messages.map((message) => [message]))
      sendTo(userIds, publication('/topic/chat', ...some));
    // Leaves two thirds of the time to requests and heartbeats.
    const restMs = 2 * (performance.now() - startedAt);
    if (restMs >= 2) await setTimeout(restMs);
  }

  async function run() {
    while (waiting.length > 0) await round(waiting.splice(0, messagesPerRound)).catch(onFault);
    isRunning = false;
  }

  return {
    pass(messageId: string) {
      if (waiting.push(messageId) > waitingMax) {
        waiting = [];
        return onOverflow();
      }
      if (!isRunning) background(run);
      isRunning = true;
    },
    /** This user's rights may no longer be what they were. */
    forget: (userId: string) => void outdated.add(userId),
    stop: () => void (waiting = []),
  };
}
