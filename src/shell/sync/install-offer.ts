import { common } from '@/i18n/common';
import { install } from '@/offline/installation';
import { useInstallation } from '@/offline/react';
import { ask } from '@/ui/ask';
import { statusMessages } from './status-messages';

/** Safari on iPhone and iPad, outside the installed app. Safari on a Mac has `standalone` too, but no touch. */
const isSafariTab = () =>
  'standalone' in navigator && navigator.standalone === false && navigator.maxTouchPoints > 0;

function showHomeScreenSteps() {
  const { t } = statusMessages;
  const body = `${t('homeScreenSteps')} ${t('homeScreenWarning')}`;
  void ask({ title: t('install'), body, dismiss: common.t('close'), answers: [] });
}

/** What an install button does here; nothing if this browser offers no way, or the app is installed. */
export function useInstallOffer() {
  if (useInstallation().installPrompt) return () => void install();
  return isSafariTab() ? showHomeScreenSteps : undefined;
}
