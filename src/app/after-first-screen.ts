import { credentials } from '@/api/client';
import { prepareOfflineStart } from '@/offline/installation';
import { finishSignOuts } from '@/session/sign-in';
import { fetchPartsAhead } from '@/ui/on-demand';
import { type AppRouter, LoginPage } from './router';

/** Lets the first screen's own requests have a slow link to themselves. */
const headStartMs = 1000;

async function tidyUp() {
  void finishSignOuts();
  (await import('@/sync/follow-brand')).followBrand();
  // A tab that closed in the middle of a sign-out may have left its reads behind.
  const { storedReads } = await import('@/offline/device');
  await storedReads.wipe(credentials.current()?.signInId);
  (await import('@/sync/keep-in-touch')).keepInTouch();
  if (window.Notification?.permission === 'granted')
    (await import('@/sync/notifications/subscription')).keepSubscribed();
}

/** The sign-in page too, since a session may end while the network is away. */
const loadEveryPage = () =>
  Promise.all([LoginPage.preload(), import('./signed-in').then(({ loadEveryView }) => loadEveryView())]);

/** What can wait until the first screen is usable. */
export function afterFirstScreen(router: AppRouter) {
  const unsubscribe = router.subscribe('onResolved', () => {
    unsubscribe();
    // It is still there if another screen than the sign-in form has come first.
    setTimeout(() => document.getElementById('first-form')?.remove());
    setTimeout(() => {
      document.documentElement.dataset.font = 'inter';
      fetchPartsAhead();
      prepareOfflineStart(loadEveryPage);
      tidyUp().catch(() => undefined);
    }, headStartMs);
  });
  addEventListener('online', () => void finishSignOuts());
}
