import { accountApi, type Me } from '#contract/account';
import { menuApi } from '#contract/menus';
import { myTypesApi } from '#contract/my-types';
import { call, client, credentials } from '@/api/client';
import { Unreachable } from '@/api/errors';
import { inOurTerms, setFeatures } from '@/api/features';
import type { ClockReading } from '@/api/server-clock';
import { dictionaryStore, storedReads } from '@/offline/device';
import { AwayTooLong, isAwayTooLong } from '@/session/absence';
import { type Account, mustSetUp, useSession } from '@/session/session';
import { restoreDictionaries } from './options/dictionaries';
import { queryClient } from './queries';
import { listsKeptFor } from './refresh/kept-sources';
import type { Sources } from './source';

const accountKey = 'account';

/** Release 2.0.0 stored no types. */
type StoredAccount = Omit<Account, 'types'> & Partial<Account> & { reading?: ClockReading | undefined };

/** Loads the code that makes collections of the session's record types. A user without any never downloads it. */
export type LoadTypeSupport = () => Promise<unknown>;

export interface Opening {
  signInId: string;
  sources: Sources;
  loadTypeSupport: LoadTypeSupport;
  signal: AbortSignal;
}

/** The types that the device has, unless the account names others or newer ones. */
async function typesOf({ recordTypes = {} }: Me, signal: AbortSignal) {
  const { types } = useSession.getState();
  const count = Object.keys(recordTypes).length;
  const held = types.filter(({ definition, version }) => recordTypes[definition.key] === version);
  return held.length === count ? held : call(myTypesApi.list, {}, { signal });
}

async function adopt(account: Account, { signInId, loadTypeSupport, signal }: Opening) {
  if (account.types.length > 0) await loadTypeSupport();
  await credentials.identify(signInId, account.me.userId);
  signal.throwIfAborted();
  setFeatures(account.me.features);
  // An answer that changes nothing must not render the whole console again.
  const { me, routes, types } = useSession.getState();
  if (JSON.stringify({ me, routes, types }) !== JSON.stringify(account)) useSession.setState(account);
}

/** Takes up the user, their routes and their last reads from the device. False if it has none. */
export async function restoreAccount(opening: Opening) {
  const { signInId, signal } = opening;
  const [reads, dictionaries] = await Promise.all([storedReads.restore(signInId), dictionaryStore.all()]);
  const account = reads.find(({ key }) => key[0] === accountKey);
  if (!account) return false;
  const {
    me,
    routes,
    types = [],
    reading = { device: account.at, server: account.at },
  } = account.data as StoredAccount;
  client.clock.restore(reading);
  if (isAwayTooLong(reading)) {
    // The clock may be wrong, so nothing is wiped. The server says whether the session still holds.
    await call(accountApi.me, {}, { signal }).catch((error: unknown) => {
      throw error instanceof Unreachable ? new AwayTooLong(error.message) : error;
    });
  }
  signal.throwIfAborted();
  restoreDictionaries(dictionaries);
  for (const { key, ...read } of reads) queryClient.setQueryData(key, read, { updatedAt: read.at });
  await adopt({ me, routes, types }, opening);
  return true;
}

/**
 * Asks the server for the user, their routes and their record types. If they have lost a right, what the device has read is wiped, but
 * for the lists of which they see the same.
 */
export async function fetchAccount(opening: Opening) {
  const { signInId, sources, signal } = opening;
  const before = await storedReads.token();
  const me = inOurTerms(await call(accountApi.me, {}, { signal }));
  // Someone who is held up in the middle of their work keeps the types of their unsent changes.
  const held = useSession.getState();
  const [routes, types] = mustSetUp(me)
    ? [held.routes, held.types]
    : await Promise.all([call(menuApi.routes, {}, { signal }), typesOf(me, signal)]);
  signal.throwIfAborted();

  const token = await storedReads.setOwner(
    before,
    { signInId, rightsVersion: me.rightsVersion, grants: me.scopes && [...me.scopes, ...(me.perms ?? [])] },
    listsKeptFor(sources.getState(), me),
  );
  const account = { me, routes, types };
  const data: StoredAccount = { ...account, reading: client.clock.lastReading() };
  await storedReads.keep(token, { key: [accountKey], data, seen: token.seen, at: Date.now() });
  await adopt(account, opening);
}
