import { useSyncExternalStore } from 'react';

function mediaHook(query: string) {
  const media = matchMedia(query);
  function subscribe(notify: () => void) {
    media.addEventListener('change', notify);
    return () => media.removeEventListener('change', notify);
  }
  return () => useSyncExternalStore(subscribe, () => media.matches);
}

/** The device is `mobile` rather than `desktop`: the menu is a drawer. */
export const useIsMobile = mediaHook('(max-width: 991.98px)');

/** Rows become cards. */
export const useIsPhone = mediaHook('(max-width: 639.98px)');

/** There is room for a panel beside a table. */
export const useIsWide = mediaHook('(min-width: 1200px)');
