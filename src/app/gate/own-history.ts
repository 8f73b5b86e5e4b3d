import { unlockedPerson } from '@/session/shared/unlocked';
import type { AppRouter } from '../router';

interface State {
  visitor?: string;
}

/**
 * Keeps Back from showing where somebody else was, and what they searched for: it leads home instead. Call before the
 * router is made, so that this hears first. Returns the function that takes the router.
 */
export function hideOthersHistory() {
  // The router watches `history.replaceState`, and would take either write for a navigation.
  const rewrite = (state: State | null, address?: string) =>
    History.prototype.replaceState.call(history, state, '', address);

  addEventListener('popstate', ({ state }) => {
    const { visitor } = (state ?? {}) as State;
    if (visitor && visitor !== unlockedPerson()?.userId) rewrite(null, '#/');
  });

  return (router: AppRouter) =>
    void router.subscribe('onResolved', () => {
      const visitor = unlockedPerson()?.userId;
      if (visitor) rewrite({ ...(history.state as State | null), visitor });
    });
}
