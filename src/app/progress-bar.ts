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

/** Runs from the start of a navigation to its end. A filter that only rewrites the query is not one. */
export function showProgress(router: AppRouter) {
  router.subscribe('onBeforeNavigate', ({ pathChanged }) => pathChanged && BProgress.start());
  // The bar forces a layout. With the next frame, that is the frame's own, and not one more of a half-drawn page.
  router.subscribe('onResolved', () =>
    requestAnimationFrame(() => router.state.status === 'idle' && BProgress.done()),
  );
}
