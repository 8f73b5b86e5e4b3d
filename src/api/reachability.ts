import { createStore } from 'zustand/vanilla';

export interface Reachability {
  /** Since when our server has not answered, whatever `navigator.onLine` says; null while it does. */
  offlineSince: number | null;
  /** Counts successful calls, for those who act on each. */
  successes: number;
}

export function createReachability() {
  const store = createStore<Reachability>(() => ({ offlineSince: null, successes: 0 }));
  return {
    store,
    isOffline: () => store.getState().offlineSince !== null,
    succeeded: () => store.setState(({ successes }) => ({ offlineSince: null, successes: successes + 1 })),
    answered: () => store.setState({ offlineSince: null }),
    lost: () => store.setState(({ offlineSince }) => ({ offlineSince: offlineSince ?? Date.now() })),
  };
}
