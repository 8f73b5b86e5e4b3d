import { useText } from '@/i18n/messages';
import { Card } from '@/ui/text';
import { notify } from '@/ui/toast';
import { isSafariTab } from './install-offer';
import { statusMessages } from './status-messages';

let hasWarned = false;

/** For a user who leaves changes on the device, and may never open the sync panel. */
export function warnOnceInSafari() {
  if (hasWarned || !isSafariTab()) return;
  hasWarned = true;
  notify('warning', statusMessages.t('safariMayClear'));
}

/** Tells of the one case in which a browser destroys unsent changes by rule. Nothing in any other browser. */
export function SafariWarning() {
  const t = useText(statusMessages);
  if (!isSafariTab()) return null;
  return (
    <Card role="note" borderColor="warning.fg">
      {t('safariMayClear')}
    </Card>
  );
}
