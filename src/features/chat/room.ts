import { type ChatHistory, type ChatMessage, cursorAt } from '#contract/chat';
import { limits } from '#contract/limits';

/** An unbroken run of messages that ends at the newest, as of `cursor`. `more` tells of earlier ones. */
export type Room = ChatHistory;

/** The number of the last event that a room holds. */
export const revisionOf = ({ cursor }: Room) => Number(cursor.split('.')[0]);

/** The room after these events. A removal from before its first message changes nothing in it. */
export function withEvents(room: Room, events: readonly ChatMessage[]): Room {
  const last = events.at(-1);
  if (!last) return room;
  const start = room.list[0]?.position ?? 0;
  const byId = new Map([...room.list, ...events].map((message) => [message.id, message]));
  const list = [...byId.values()]
    .filter(({ position }) => position >= start)
    .toSorted((a, b) => a.position - b.position);
  return { ...room, list, cursor: cursorAt(last) };
}

export function withoutExpired(room: Room, keptSince = ''): Room {
  const list = room.list.filter(({ createTime }) => createTime >= keptSince);
  return list.length < room.list.length ? { ...room, list, more: false } : room;
}

export const withEarlier = (room: Room, { list, more }: ChatHistory): Room => ({
  ...room,
  list: [...list, ...room.list],
  more,
});

/** As much of a room as a device keeps. */
export const latestOf = (room: Room): Room =>
  room.list.length > limits.chatPage
    ? { ...room, list: room.list.slice(-limits.chatPage), more: true }
    : room;
