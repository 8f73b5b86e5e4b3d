/* oxlint-disable outpost/oldest-browsers -- Offered only where `fullscreenEnabled` is true. */
import { Maximize, Minimize } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { showError } from '@/actions/error-text';

function subscribe(notify: () => void) {
  document.addEventListener('fullscreenchange', notify);
  return () => document.removeEventListener('fullscreenchange', notify);
}

/** The way into or out of full screen. Nothing where the browser has none, as on an iPhone. */
export function useFullscreen() {
  const on = useSyncExternalStore(subscribe, () => Boolean(document.fullscreenElement));
  if (!document.fullscreenEnabled) return undefined;
  return {
    label: on ? 'leaveFullscreen' : 'fullscreen',
    Icon: on ? Minimize : Maximize,
    toggle: () =>
      void (on ? document.exitFullscreen() : document.documentElement.requestFullscreen()).catch(showError),
  } as const;
}
