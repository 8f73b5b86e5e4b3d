import { useEffect } from 'react';
import { create } from 'zustand';
import type { ChatMessage } from '#contract/chat';
import { useMe } from '@/session/session';
import { useIsVisible } from '@/ui/use-is-visible';
import { useRoom } from './keeper';
import { markIn, markRead, unreadAmong } from './unread';

/** When the user was last away from the room. Nobody misses what was said before their first visit. */
const useAbsence = create(() => ({ from: '', to: '' }));

/** Marks the room read while its end is in view. Returns the first message that came while the user was away. */
export function useReading(list: readonly ChatMessage[] | undefined, isAtEnd: boolean) {
  const { userId } = useMe();
  const isVisible = useIsVisible();
  const isLoaded = list !== undefined;
  const absence = useAbsence();

  // This runs again each time the tab is shown, which is when an absence ends.
  useEffect(() => {
    if (!isVisible || !isLoaded) return;
    const from = markIn(useRoom.getState().read?.data.list ?? [], userId);
    useAbsence.setState({ from, to: new Date().toISOString() });
  }, [isVisible, isLoaded, userId]);

  const newest = list?.at(-1);
  useEffect(() => {
    useRoom.setState({ isBrowsing: !isAtEnd });
    if (newest && isVisible && isAtEnd) markRead(userId, newest);
  }, [newest, isVisible, isAtEnd, userId]);

  if (!list || !absence.from) return undefined;
  return unreadAmong(list, userId, absence.from).find(({ createTime }) => createTime < absence.to)?.id;
}
