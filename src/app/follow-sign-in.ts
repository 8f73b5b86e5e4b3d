import { credentials } from '@/api/client';
import { sessionMessages } from '@/session/messages';
import { addressOf } from '@/ui/address';
import { parseSearch } from '@/ui/tab';
import { notify } from '@/ui/toast';
import { afterSignIn, noteLeftPage, reservePageFor, whoLeft } from './after-sign-in';
import type { AppRouter } from './router';

/** Moves this tab in or out when a sign-in begins or ends, here or in another tab. */
export function followSignIn(router: AppRouter) {
  const { history } = router;
  // Storage has forgotten the user by the time that their sign-in is said to have ended.
  let userId = credentials.current()?.userId;
  const stopNoting = router.subscribe('onResolved', () => (userId = credentials.current()?.userId ?? userId));

  const stopFollowing = credentials.signIn.subscribe(({ signInId, endReason }, before) => {
    if (signInId === before.signInId) return;
    const { pathname, search, state } = history.location;
    const isAtLogin = pathname === '/login';
    const wanted = parseSearch(search).redirect;
    // The history still knows if this tab slept until the notes in storage were gone.
    const leftBy = isAtLogin ? (state.leftBy ?? whoLeft(wanted)) : userId;
    userId = undefined;

    if (signInId) {
      reservePageFor(leftBy);
      if (isAtLogin) history.replace(afterSignIn(wanted));
      // This tab slept through a sign-out and the next sign-in.
      else setTimeout(() => void router.invalidate());
      return;
    }
    if (endReason === 'expired') notify('info', sessionMessages.t('expired'));
    if (isAtLogin) return;
    // Someone who was thrown out comes back to their page. Anyone else, and everyone after a sign-out, starts at home.
    const redirect = endReason === 'signed-out' ? undefined : pathname + search;
    if (redirect && leftBy) noteLeftPage(redirect, leftBy);
    history.replace(addressOf('/login', { redirect }), { leftBy });
  });

  return () => {
    stopNoting();
    stopFollowing();
  };
}
