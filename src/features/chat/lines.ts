import type { ChatMessage, Person } from '#contract/chat';
import type { Entry } from '@/offline/outbox/entry';
import { timeOf } from '@/offline/outbox/made-at';

/** A message as the screen shows it. */
export interface Line extends Omit<ChatMessage, 'position' | 'revision'> {
  /** The change to it that the server does not have. */
  pending?: Entry | undefined;
}

/** Shows each sender as their latest message does, and this user as they are now. */
function withPresentSenders(list: readonly ChatMessage[], me: Person) {
  const present = new Map(list.map(({ sender }) => [sender.id, sender])).set(me.id, me);
  return list.map((message) => {
    const { id, nickname, avatar } = message.sender;
    const sender = present.get(id) ?? message.sender;
    return sender.nickname === nickname && sender.avatar === avatar ? message : { ...message, sender };
  });
}

/** Lays this device's changes over the room. Its new messages come last, in the order of writing. */
export function linesOf(list: readonly ChatMessage[], changes: readonly Entry[], me: Person): Line[] {
  const lines = new Map<string, Line>(withPresentSenders(list, me).map((message) => [message.id, message]));
  for (const change of changes) {
    const { recordId: id, action, text = '' } = change;
    const line = lines.get(id);
    const pending = 'confirmation' in change ? undefined : change;
    // The push may have brought a message before its own answer did.
    if (action === 'create' && !line) {
      const createTime = new Date(timeOf(change)).toISOString();
      lines.set(id, { id, sender: me, content: text, removedBy: null, createTime, pending });
    } else if (action === 'delete' && line && !line.removedBy) {
      const removedBy = line.sender.id === me.id ? 'author' : 'moderator';
      lines.set(id, pending ? { ...line, pending } : { ...line, content: '', removedBy });
    }
  }
  return [...lines.values()];
}

const dayOf = ({ createTime }: Line) => new Date(createTime).toDateString();

export const opensDay = (line: Line, previous: Line | undefined) =>
  !previous || dayOf(previous) !== dayOf(line);

const runGapMs = 5 * 60_000;

/** Messages that one person sends in quick succession share a heading. */
export const continuesRun = (line: Line, previous: Line | undefined) =>
  previous?.sender.id === line.sender.id &&
  !opensDay(line, previous) &&
  Math.abs(Date.parse(line.createTime) - Date.parse(previous.createTime)) < runGapMs;
