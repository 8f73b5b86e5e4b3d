import { CatchBoundary } from '@tanstack/react-router';
import { Suspense, useEffect } from 'react';
import { create } from 'zustand';
import type { Editable } from '@/manage/collection';
import { usePreferences } from '@/preferences/preferences';
import { showError } from '@/session/error-text';
import { lazyView } from '@/ui/lazy-view';
import { Watermark } from './settings/watermark';

const lazy = {
  settings: lazyView(async () => (await import('./settings/settings-panel')).SettingsPanel),
  palette: lazyView(async () => (await import('./palette/palette')).Palette),
  sakura: lazyView(async () => (await import('./settings/sakura')).Sakura),
};

/** Without a worker, these are fetched ahead. */
export const shellParts = Object.values(lazy);

type Panel = 'settings' | 'palette';

const useOpenPanel = create<Panel | null>(() => null);
const close = () => useOpenPanel.setState(null);

export const openPanel = (panel: Panel) =>
  void lazy[panel].preload().then(() => useOpenPanel.setState(panel), showError);

function togglePalette(event: KeyboardEvent) {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.key.toLowerCase() !== 'k')
    return;
  event.preventDefault();
  if (useOpenPanel.getState() === 'palette') close();
  else openPanel('palette');
}

const nothing = () => null;

/** What lies over the whole console. */
export function Overlays({ editables }: { editables: readonly Editable[] }) {
  const panel = useOpenPanel();
  const { showWatermark, showSakura, sakuraEnabled } = usePreferences();
  useEffect(() => {
    addEventListener('keydown', togglePalette);
    return () => {
      removeEventListener('keydown', togglePalette);
      close();
    };
  }, []);

  return (
    <>
      {panel === 'settings' && <lazy.settings onClose={close} />}
      {panel === 'palette' && (
        <lazy.palette editables={editables} onSettings={() => openPanel('settings')} onClose={close} />
      )}
      {showWatermark && <Watermark />}
      {(showSakura || sakuraEnabled) && (
        // The console can do without petals whose script cannot be fetched.
        <CatchBoundary getResetKey={() => 0} errorComponent={nothing}>
          <Suspense>
            <lazy.sakura />
          </Suspense>
        </CatchBoundary>
      )}
    </>
  );
}
