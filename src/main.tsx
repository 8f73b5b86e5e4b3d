// An answer of the single sign-on provider is taken out of storage now, whichever page opens.
import '@/session/provider-visit';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { isSharedDevice, sharedFlag } from '@/api/own-storage';
import { afterFirstScreen } from '@/app/after-first-screen';
import { App } from '@/app/app';
import { followSignIn } from '@/app/follow-sign-in';
import { surviveTranslation } from '@/app/page-translation';
import { showProgress } from '@/app/progress-bar';
import { createAppRouter } from '@/app/router';
import { followUpdates } from '@/app/update-prompt';
import { catchInstallPrompt } from '@/offline/installation';
import { followAppearance } from '@/preferences/appearance';

const container = document.getElementById('root') as HTMLElement;

/** Returns the function that takes the console off the screen. */
function startConsole(router = createAppRouter()) {
  showProgress(router);
  const stopFollowing = followSignIn(router);
  followUpdates(router);
  afterFirstScreen(router);

  const root = createRoot(container);
  root.render(
    <StrictMode>
      <App router={router} />
    </StrictMode>,
  );
  return () => {
    stopFollowing();
    root.unmount();
  };
}

function start() {
  surviveTranslation();
  followAppearance();
  catchInstallPrompt();

  const isShared = isSharedDevice();
  addEventListener(
    'storage',
    ({ key }) => key === sharedFlag && isSharedDevice() !== isShared && location.reload(),
  );
  if (!isShared) return void startConsole();
  import('@/app/gate/open-gate').then(
    ({ openGate }) => openGate(container, startConsole),
    // Its script is missing only until the worker has stored it.
    () => setTimeout(() => location.reload(), 5000),
  );
}

// Set by public/first-paint.js, which says so in the console's place.
if (!('tooOld' in document.documentElement.dataset)) start();
