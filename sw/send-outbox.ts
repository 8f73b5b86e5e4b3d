import { accountApi } from '#contract/account';
import { basePath } from '#contract/endpoint';
import { announce } from '@/api/channel';
import { createClient } from '@/api/create-client';
import { isTransient } from '@/api/errors';
import { createLock } from '@/api/lock';
import { pause } from '@/api/pause';
import { createTransport } from '@/api/transport';
import { createVault, openSessionStore } from '@/api/vault';
import { createBatchSize } from '@/offline/batching';
import { drain } from '@/offline/drain';
import { outbox, storedReads } from './device';

const sessionStore = openSessionStore();
const vault = createVault(sessionStore);
const lock = createLock(sessionStore);

const client = createClient(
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

const batchSize = createBatchSize();

/** A browser ends the worker after 3 minutes, and tries again only twice, many minutes later. */
const waitOutMs = 120_000;

/** Sends the signed-in user's changes with no page open. Rejects to have the browser try again later. */
export async function sendOutbox() {
  const owner = (await vault.read())?.userId;
  if (!owner) return;
  try {
    // The browser has a network, which does not mean that our server answers.
    await client.call(accountApi.me);
  } catch (error) {
    if (isTransient(error)) throw error;
    return;
  }
  const deadline = performance.now() + waitOutMs;
  for (;;) {
    const drained = await drain({ outbox, client, lock, owner, batchSize });
    if (drained.kind !== 'later') return;
    if (drained.obstacle !== 'busy' || performance.now() + drained.notBeforeMs > deadline)
      throw new Error('Changes are still unsent');
    await pause(drained.notBeforeMs);
  }
}
