import { useEffect } from 'react';
import { create } from 'zustand';
import { usePreferences } from '@/preferences/preferences';
import { dismissQuestion, useQuestion } from '@/ui/ask';
import { Contained } from '@/ui/contained';
import { onDemand } from '@/ui/on-demand';
import { Watermark } from './settings/watermark';

const SettingsPanel = onDemand(async () => (await import('./settings/settings-panel')).SettingsPanel);
const Palette = onDemand(async () => (await import('./palette/palette')).Palette);
const Sakura = onDemand(async () => (await import('./settings/sakura')).Sakura);
const QuestionDialog = onDemand(async () => (await import('@/ui/question-dialog')).QuestionDialog);

type Panel = 'settings' | 'palette';

const useOpenPanel = create<Panel | null>(() => null);
const close = () => useOpenPanel.setState(null);

export const openPanel = (panel: Panel) => useOpenPanel.setState(panel);

function togglePalette(event: KeyboardEvent) {
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || event.altKey || event.key.toLowerCase() !== 'k')
    return;
  event.preventDefault();
  if (useOpenPanel.getState() === 'palette') close();
  else openPanel('palette');
}

/** What lies over the whole console. */
export function Overlays() {
  const panel = useOpenPanel();
  const question = useQuestion();
  const { showWatermark, showSakura, sakuraEnabled } = usePreferences();
  useEffect(() => {
    addEventListener('keydown', togglePalette);
    return () => {
      removeEventListener('keydown', togglePalette);
      close();
      dismissQuestion();
    };
  }, []);

  return (
    <>
      {panel === 'settings' && <SettingsPanel onClose={close} />}
      {panel === 'palette' && <Palette onSettings={() => openPanel('settings')} onClose={close} />}
      {showWatermark && (
        <Contained fallback="nothing">
          <Watermark />
        </Contained>
      )}
      {(showSakura || sakuraEnabled) && <Sakura />}
      {question && <QuestionDialog {...question} onClose={dismissQuestion} />}
    </>
  );
}
