import { basePath } from '#contract/endpoint';
import { announce } from '@/api/channel';
import { createClient } from '@/api/create-client';
import { createLock } from '@/api/lock';
import { createTransport } from '@/api/transport';
import { createVault } from '@/api/vault';
import { identity, sessionStore, storedReads } from './device';

const vault = createVault(sessionStore);
export const lock = createLock(sessionStore);

export const client = createClient(
  createTransport({ baseUrl: location.origin + basePath }),
  {
    current: vault.read,
    latest: vault.read,
    async advance(next) {
      await vault.advance(next);
      announce('credentials');
    },
    // The tokens stay, for a page to find out the same and to tell the user.
    async expire() {
      await storedReads.wipe();
    },
  },
  lock,
);

/** Who is signed in. On a shared device that is nobody: the worker has no one's key. */
export const signedInUser = async () =>
  (await identity.read())?.sharing ? undefined : (await vault.read())?.userId;
