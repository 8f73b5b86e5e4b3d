import { credentials } from '@/api/client';
import { sessionMessages } from '@/session/messages';
import { parseSearch, stringifySearch } from '@/ui/tab';
import { notify } from '@/ui/toast';
import { afterSignIn } from './after-sign-in';
import type { AppRouter } from './router';

/** Moves this tab in or out when a sign-in begins or ends, here or in another tab. */
export function followSignIn(router: AppRouter) {
  const { history } = router;
  return credentials.signIn.subscribe(({ signInId, endReason }, before) => {
    if (signInId === before.signInId) return;
    const { pathname, search } = history.location;
    const isAtLogin = pathname === '/login';

    if (signInId) {
      if (isAtLogin) history.replace(afterSignIn(parseSearch(search).redirect));
      // This tab slept through a sign-out and the next sign-in.
      else setTimeout(() => void router.invalidate());
      return;
    }
    if (endReason === 'expired') notify('info', sessionMessages.t('expired'));
    // Someone who was thrown out comes back to their page. After a sign-out, the next person starts at home.
    const redirect = endReason === 'signed-out' ? undefined : pathname + search;
    if (!isAtLogin) history.replace(`/login${stringifySearch({ redirect })}`);
  });
}
