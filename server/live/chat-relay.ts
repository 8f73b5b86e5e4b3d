import type { ChatMessage } from '#contract/chat';

export interface ChatSource {
  /** An event is too small to carry the text. */
  findMessage: (id: string) => Promise<ChatMessage | undefined>;
  /** Which of these users may be in the room. */
  membersAmong: (userIds: string[]) => Promise<string[]>;
}

interface Wiring extends ChatSource {
  onlineUsers: () => string[];
  sendTo: (userIds: string[], message: ChatMessage) => void;
  onFault: (error: unknown) => void;
}

/** Passes messages on to the users who may hear them. It remembers who may, and so rarely has to ask. */
export function chatRelay({ findMessage, membersAmong, onlineUsers, sendTo, onFault }: Wiring) {
  const mayHear = new Map<string, boolean>();
  let queue: Promise<unknown> = Promise.resolve();

  /** One step at a time: messages keep their order, and none overtakes the loss of a right. */
  function inTurn(step: () => unknown) {
    queue = queue.then(step).catch(onFault);
  }

  async function pass(messageId: string) {
    const message = await findMessage(messageId);
    const online = onlineUsers();
    const unknown = online.filter((userId) => !mayHear.has(userId));
    const members = new Set(await membersAmong(unknown));
    for (const userId of unknown) mayHear.set(userId, members.has(userId));
    if (message)
      sendTo(
        online.filter((userId) => mayHear.get(userId)),
        message,
      );
  }

  return {
    pass: (messageId: string) => inTurn(() => pass(messageId)),
    /** This user's rights may no longer be what they were. */
    forget: (userId: string) => inTurn(() => mayHear.delete(userId)),
  };
}
