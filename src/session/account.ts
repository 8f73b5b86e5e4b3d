import { accountApi } from '#contract/account';
import { menuApi } from '#contract/menus';
import { call, credentials } from '@/api/client';
import { inOurTerms, setFeatures } from '@/api/features';
import { storedReads } from '@/offline/device';
import { restoreDictionaries } from './dictionaries';
import { queryClient } from './queries';
import { type Account, useSession } from './session';

const accountKey = 'account';

/** A device that has not reached the server for this long forgets what it has read. */
const longestAbsenceMs = 30 * 86_400_000;

async function adopt(account: Account, signInId: string, signal: AbortSignal) {
  await credentials.identify(signInId, account.me.userId);
  signal.throwIfAborted();
  setFeatures(account.me.features);
  // An answer that changes nothing must not render the whole console again.
  const { me, routes } = useSession.getState();
  if (JSON.stringify({ me, routes }) !== JSON.stringify(account)) useSession.setState(account);
}

/** Takes up the user, their routes and their last reads from the device. False if it has none. */
export async function restoreAccount(signInId: string, signal: AbortSignal) {
  const reads = await storedReads.restore(signInId);
  const account = reads.find(({ key }) => key[0] === accountKey);
  if (!account) return false;
  if (Date.now() - account.at > longestAbsenceMs) {
    await storedReads.wipe();
    return false;
  }
  await restoreDictionaries();
  signal.throwIfAborted();
  for (const { key, ...read } of reads) queryClient.setQueryData(key, read, { updatedAt: read.at });
  await adopt(account.data as Account, signInId, signal);
  return true;
}

/** Asks the server for the user and their routes. Other rights than before wipe what the device has read. */
export async function fetchAccount(signInId: string, signal: AbortSignal) {
  const before = await storedReads.ticket();
  const me = inOurTerms(await call(accountApi.me, {}, { signal }));
  const routes = me.mustChangePassword ? [] : await call(menuApi.routes, {}, { signal });
  signal.throwIfAborted();

  const ticket = await storedReads.claim(before, { signInId, rightsVersion: me.rightsVersion });
  const account = { me, routes };
  await storedReads.keep(ticket, { key: [accountKey], data: account, seen: ticket.seen, at: Date.now() });
  await adopt(account, signInId, signal);
}
