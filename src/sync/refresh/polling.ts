import { create } from 'zustand';
import { reachability } from '@/api/client';
import { backlog } from '@/offline/backlog';
import { device } from '@/offline/device';
import { usePresence } from './live';

const pollMs = 10_000;
/** Rights, dictionaries and what is read from the server cost more requests, and get every sixth turn. */
const turnsPerFullCheck = 6;
/** A poll that is answered within this time does not make the pill flicker. */
const routineMs = 2000;

interface Polling {
  /** The lists were asked for within the last turn. That holds only while the tab stays in view. */
  isChecked: boolean;
  /** A poll has just begun, and nothing was known to be behind before it. */
  isRoutine: boolean;
}

export const usePolling = create<Polling>(() => ({ isChecked: false, isRoutine: false }));

/** Call on asking for every list. Until the answers are stored, the lists themselves count as behind. */
export const noteChecked = () => usePolling.setState({ isChecked: !document.hidden });

interface Checks {
  /** Finds out whether the server is back. */
  checkAccount: () => Promise<void>;
  checkLists: () => Promise<void>;
  checkEverything: () => Promise<void>;
}

/**
 * While the live connection is down, a tab in view asks instead, until `signal` ends it. So it finds out that
 * the link is cut or is back, and stays current behind a proxy that lets no WebSocket through.
 */
export function pollWhileNotLive({ checkAccount, checkLists, checkEverything }: Checks, signal: AbortSignal) {
  let turns = 0;

  async function poll() {
    if (document.hidden || usePresence.getState().state === 'connected') return;
    // That check also backs off by itself, but after a request that hung, its pause would be too long.
    if (reachability.isOffline()) return checkAccount();

    const isCurrent = device.getState().behind.length === 0 && backlog.state.getState().extras === 'stored';
    usePolling.setState(({ isChecked }) => ({ isChecked: true, isRoutine: isChecked && isCurrent }));
    setTimeout(() => usePolling.setState({ isRoutine: false }), routineMs);
    return ++turns % turnsPerFullCheck === 0 ? checkEverything() : checkLists();
  }

  const timer = setInterval(() => void poll(), pollMs);
  const unsubscribe = usePresence.subscribe((now, before) => {
    if (before.state !== 'connected' || now.state === 'connected') return;
    usePolling.setState({ isChecked: false });
    if (now.state !== 'stopped') void poll();
  });
  const onVisibilityChange = () => document.hidden && usePolling.setState({ isChecked: false });
  document.addEventListener('visibilitychange', onVisibilityChange, { signal });
  signal.addEventListener('abort', () => {
    clearInterval(timer);
    unsubscribe();
  });
}
