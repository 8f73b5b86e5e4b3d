import { BProgress } from '@bprogress/core';
import type { AppRouter } from './router';

BProgress.configure({
  easing: 'ease',
  speed: 500,
  showSpinner: false,
  trickleSpeed: 200,
  minimum: 0.3,
  template: '<div class="bar"></div>',
});

/** Most starts are over by then, and drawing the bar would only hold them up. */
const quietStartMs = 500;

/** Runs from the start of a navigation to its end. A filter that only rewrites the query is not one. */
export function showProgress(router: AppRouter) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  router.subscribe('onBeforeNavigate', ({ fromLocation, pathChanged }) => {
    if (!fromLocation) timer ??= setTimeout(() => BProgress.start(), quietStartMs);
    else if (pathChanged) BProgress.start();
  });
  router.subscribe('onResolved', () => {
    clearTimeout(timer);
    BProgress.done();
  });
}
