import { credentials } from '@/api/client';
import { SessionEnded } from '@/api/errors';
import { setFeatures } from '@/api/features';
import { backlog } from '@/offline/backlog';
import { device, storedReads } from '@/offline/device';
import { forgetSavedChoices } from '@/session/saved-choices';
import { mustSetUp, signedOut, useSession } from '@/session/session';
import { rememberStranded } from '@/session/stranded';
import { fetchAccount, type LoadTypeSupport, restoreAccount } from './account';
import { queryClient } from './queries';
import { keepCurrent } from './refresh/when-to-refresh';
import type { Sources } from './source';

/** Everything that runs for the signed-in user hangs on this signal. */
let life = new AbortController();
let opening: Promise<void> | undefined;
let refreshing: ReturnType<typeof keepCurrent> | undefined;
/** Begins the session's first round of calls, or joins it. */
let firstRound: (() => Promise<unknown>) | undefined;

function close() {
  life.abort(new SessionEnded('signed out'));
  life = new AbortController();
  opening = refreshing = firstRound = undefined;
  useSession.setState(signedOut);
  setFeatures();
  queryClient.clear();
  backlog.clear();
}

/** The user of a session that ends before their account has loaded, as this browser knew them. */
let lastKnownUser = credentials.current()?.userId;

credentials.signIn.subscribe((now, before) => {
  if (now.signInId === before.signInId) return;
  if (!now.signInId && now.endReason !== 'signed-out') {
    const userId = useSession.getState().me.userId || (lastKnownUser ?? '');
    rememberStranded(userId);
    forgetSavedChoices(userId);
  }
  lastKnownUser = credentials.current()?.userId;
  close();
  void storedReads.wipe(now.signInId ?? undefined);
});

/** A user whose account cannot be loaded, for a reason that trying again will not cure, starts over. */
export async function resetUser(cause: unknown) {
  console.error('Could not load the signed-in user', cause);
  await credentials.end('failed').catch((error: unknown) => console.error('Could not reset the user', error));
}

async function open(sources: Sources, loadTypeSupport: LoadTypeSupport, signal: AbortSignal) {
  const { signInId } = credentials.signIn.getState();
  if (!signInId) throw new SessionEnded('signed out');
  const session = { signInId, sources, loadTypeSupport, signal };
  const reloadAccount = () => fetchAccount(session);

  const restored = await restoreAccount(session);
  // Such a user has nothing to run from, and may have done it in another tab.
  const usable = restored && !mustSetUp(useSession.getState().me);
  if (!usable) await reloadAccount();

  if (!mustSetUp(useSession.getState().me)) {
    refreshing = keepCurrent({ sources, reloadAccount, onRefused: (error) => void resetUser(error), signal });
    const { refreshEverything, checkAccount } = refreshing;
    firstRound = () => {
      void refreshEverything();
      const checked = Promise.resolve(usable && checkAccount());
      firstRound = () => checked;
      return checked;
    };
    await refreshing.ready;
    rememberStranded('');
    // Asks the browser not to clear the outbox when the disk runs low. Plain HTTP has no such call.
    void navigator.storage?.persist();
  }
  signal.throwIfAborted();
  useSession.setState({ routesGenerated: true });
}

/**
 * Loads the user and their routes, from the device if it has them, and starts what runs in the background. The first
 * round of calls waits for `catchUpWithServer`.
 */
export function openSession(sources: Sources, loadTypeSupport: LoadTypeSupport) {
  const attempt = (opening ??= open(sources, loadTypeSupport, life.signal));
  return attempt.catch((error: unknown) => {
    if (opening === attempt) opening = undefined;
    throw error;
  });
}

/** Has the next navigation open the session afresh, as after something had to be set up. */
export const restartSession = close;

/**
 * Makes the session's first round of calls, unless that has begun. Resolves once routes taken from the device have
 * been checked with the server, or that has failed.
 */
export const catchUpWithServer = () => firstRound?.();

/** Long enough for the frame that shows a page's rows. */
const frameMs = 50;

/** Calls `catchUpWithServer` once the device has given the page its rows, which a dozen calls would hold up. */
export async function catchUpAfterFirstPage() {
  await device.getState().lists?.answered();
  setTimeout(() => void catchUpWithServer(), frameMs);
}

export const recheckAccount = () => refreshing?.checkAccount();

export const tryNow = () => refreshing?.tryNow();
