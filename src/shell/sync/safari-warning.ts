import { notify } from '@/ui/toast';
import { headerMessages } from './header-messages';
import { isSafariTab } from './install-offer';

let hasWarned = false;

/** Tells a user who leaves changes on the device, and may never open the sync panel, that Safari may delete them. */
export function warnOnceInSafari() {
  if (hasWarned || !isSafariTab()) return;
  hasWarned = true;
  notify('warning', headerMessages.t('safariMayClear'));
}
