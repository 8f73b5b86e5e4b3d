import { useEffect, useId } from 'react';
import { create } from 'zustand';

const useOpenId = create<string | null>(() => null);

function close(id: string) {
  if (useOpenId.getState() === id) useOpenId.setState(null);
}

/**
 * The state of a menu or a popover, and an id for its button. Opening one closes any other in the same render:
 * were both mounted, the old one would take the new for its child, and close it too.
 */
export function usePopup() {
  const id = useId();
  const isOpen = useOpenId((openId) => openId === id);
  useEffect(() => () => close(id), [id]);
  return { id, isOpen, open: () => useOpenId.setState(id), close: () => close(id) };
}
