import { create } from 'zustand';
import type { ChatMessage } from '#contract/chat';
import { own } from '@/api/own-storage';
import { useMe } from '@/session/session';
import { useRoom } from './keeper';

// How far a user has read is the device's own knowledge: telling the server would make every message
// cost a write for each reader. It is a time, which unlike a position still holds after a restore.

const keyOf = (userId: string) => `chatReadUpTo ${userId}`;

/** Counts the moves of any mark, in this tab or another. */
const useMoves = create(() => 0);
const moved = () => useMoves.setState((count) => count + 1);
addEventListener('storage', moved);

const readUpTo = (userId: string) => own.local.getItem(keyOf(userId)) ?? '';

export function markRead(userId: string, { createTime }: Pick<ChatMessage, 'createTime'>) {
  if (createTime <= readUpTo(userId)) return;
  own.local.setItem(keyOf(userId), createTime);
  moved();
}

export const unreadAmong = (list: readonly ChatMessage[], userId: string, mark: string) =>
  list.filter(({ sender, removedBy, createTime }) => createTime > mark && sender.id !== userId && !removedBy);

/** On a device where the user has never opened the room, their own last message stands in for the mark. */
export const markIn = (list: readonly ChatMessage[], userId: string) =>
  readUpTo(userId) || (list.findLast(({ sender }) => sender.id === userId)?.createTime ?? '');

export function useUnreadCount() {
  const { userId } = useMe();
  useMoves();
  return useRoom(({ read }) => {
    const list = read?.data.list ?? [];
    return unreadAmong(list, userId, markIn(list, userId)).length;
  });
}
