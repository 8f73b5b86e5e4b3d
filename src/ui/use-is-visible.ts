import { useSyncExternalStore } from 'react';

function onVisibilityChange(notify: () => void) {
  document.addEventListener('visibilitychange', notify);
  return () => document.removeEventListener('visibilitychange', notify);
}

/** Whether the browser is showing this page: not behind another of its tabs, minimised or on a locked screen. */
export const useIsVisible = () => useSyncExternalStore(onVisibilityChange, () => !document.hidden);
