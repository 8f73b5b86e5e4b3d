import { common } from '@/i18n/common';
import { install } from '@/offline/installation';
import { useInstallation } from '@/offline/react';
import { ask } from '@/ui/ask';
import { headerMessages } from './header-messages';

const isInstalled = () =>
  matchMedia('(display-mode: standalone)').matches ||
  ('standalone' in navigator && navigator.standalone === true);

/**
 * Safari outside the installed app, where it clears a site's storage after seven days of use without a visit.
 * The other browsers on iPhone and iPad have its engine, and that rule.
 */
export const isSafariTab = () => navigator.vendor.startsWith('Apple') && !isInstalled();

function showSafariSteps() {
  const { t } = headerMessages;
  // An iPad calls itself a Mac, but has touch.
  const steps = t(navigator.maxTouchPoints > 0 ? 'homeScreenSteps' : 'dockSteps');
  const body = `${steps} ${t('homeScreenWarning')}`;
  void ask({ title: t('install'), body, dismiss: common.t('close'), answers: [] });
}

/** What an install button does here; nothing if this browser offers no way, or the app is installed. */
export function useInstallOffer() {
  if (useInstallation().installPrompt) return () => void install();
  return isSafariTab() ? showSafariSteps : undefined;
}
