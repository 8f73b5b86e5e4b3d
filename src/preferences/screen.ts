import { useSyncExternalStore } from 'react';
import { usePreferences } from './preferences';

function mediaHook(query: string) {
  const media = matchMedia(query);
  function subscribe(notify: () => void) {
    media.addEventListener('change', notify);
    return () => media.removeEventListener('change', notify);
  }
  return () => useSyncExternalStore(subscribe, () => media.matches);
}

const useIsNarrow = mediaHook('(max-width: 991.98px)');

/** Rows become cards. */
export const useIsPhone = mediaHook('(max-width: 639.98px)');

/** There is room for more of a table's columns, or for two panes in a dialog. */
export const useIsWide = mediaHook('(min-width: 1200px)');

/** There is room for a panel beside such a table. */
export const useHasRoomForPanel = mediaHook('(min-width: 1280px)');

/** There is room for that panel and for every column of the table. */
export const useIsVeryWide = mediaHook('(min-width: 1400px)');

const low = '(max-height: 480px)';

/** A phone on its side. */
export const useIsLow = mediaHook(low);

/** A key for styles that suit it. */
export const onLowScreen = `@media ${low}`;

/** The menu is a drawer. A phone has no room for anything else, whatever was chosen. */
export function useIsMobile() {
  const device = usePreferences((preferences) => preferences.device);
  const [narrow, phone] = [useIsNarrow(), useIsPhone()];
  return phone || (device === 'auto' ? narrow : device === 'mobile');
}
