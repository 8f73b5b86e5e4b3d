import { accountApi } from '#contract/account';
import { menuApi } from '#contract/menus';
import { call, client, credentials } from '@/api/client';
import { Unreachable } from '@/api/errors';
import { inOurTerms, setFeatures } from '@/api/features';
import type { ClockReading } from '@/api/server-clock';
import { storedReads } from '@/offline/device';
import { AwayTooLong, isAwayTooLong } from '@/session/absence';
import { type Account, useSession } from '@/session/session';
import { restoreDictionaries } from './dictionaries';
import { listsKeptFor } from './kept-sources';
import { queryClient } from './queries';
import type { Sources } from './source';

const accountKey = 'account';

type StoredAccount = Account & { reading?: ClockReading | undefined };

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
  const { me, routes, reading = { device: account.at, server: account.at } } = account.data as StoredAccount;
  client.clock.restore(reading);
  if (isAwayTooLong(reading)) {
    // The clock may be wrong, so nothing is wiped. The server says whether the session still holds.
    await call(accountApi.me, {}, { signal }).catch((error: unknown) => {
      throw error instanceof Unreachable ? new AwayTooLong(error.message) : error;
    });
  }
  await restoreDictionaries();
  signal.throwIfAborted();
  for (const { key, ...read } of reads) queryClient.setQueryData(key, read, { updatedAt: read.at });
  await adopt({ me, routes }, signInId, signal);
  return true;
}

/**
 * Asks the server for the user and their routes. If they have lost a right, what the device has read is wiped, but
 * for the lists of which they see the same.
 */
export async function fetchAccount(signInId: string, sources: Sources, signal: AbortSignal) {
  const before = await storedReads.token();
  const me = inOurTerms(await call(accountApi.me, {}, { signal }));
  const routes = me.mustChangePassword ? [] : await call(menuApi.routes, {}, { signal });
  signal.throwIfAborted();

  const token = await storedReads.setOwner(
    before,
    { signInId, rightsVersion: me.rightsVersion, grants: me.scopes && [...me.scopes, ...(me.perms ?? [])] },
    listsKeptFor(sources.getState(), me),
  );
  const account = { me, routes };
  const data: StoredAccount = { ...account, reading: client.clock.lastReading() };
  await storedReads.keep(token, { key: [accountKey], data, seen: token.seen, at: Date.now() });
  await adopt(account, signInId, signal);
}
