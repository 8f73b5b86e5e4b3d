import { accountApi } from '#contract/account';
import { isTransient } from '@/api/errors';
import { pause } from '@/api/pause';
import { createUploader } from '@/offline/files/upload';
import { createBatchSize } from '@/offline/outbox/batching';
import { drain } from '@/offline/outbox/drain';
import { client, lock, signedInUser } from './client';
import { identity, outbox } from './device';
import { keepInTouch } from './keep-in-touch';
import { keepTrying } from './keep-trying';

const batchSize = createBatchSize();

/** A browser ends the worker after 3 minutes, and tries again only twice, many minutes later. */
const waitOutMs = 120_000;

function sendFiles(owner: string, deadline: number) {
  const uploader = createUploader({ outbox, client, lock, owner });
  const timeUp = AbortSignal.timeout(Math.max(0, Math.round(deadline - performance.now())));
  return keepTrying(timeUp, async () => {
    const outcome = await uploader.run(timeUp);
    return outcome.kind === 'later' ? outcome : undefined;
  });
}

/** The signed-in user's changes, and then their files. */
async function sendOwnWork() {
  const owner = await signedInUser();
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
    if (drained.kind === 'paused') return;
    if (drained.kind === 'empty') return sendFiles(owner, deadline);
    if (drained.obstacle !== 'busy' || performance.now() + drained.notBeforeMs > deadline)
      throw new Error('Changes are still unsent');
    await pause(drained.notBeforeMs);
  }
}

/** Sends what the device holds, with no page open. Rejects to have the browser try again later. */
export async function sendOutbox() {
  if ((await identity.read())?.sharing) return keepInTouch(AbortSignal.timeout(waitOutMs));
  await sendOwnWork();
  // The Devices page would go on showing that work as unsent.
  await keepInTouch(AbortSignal.timeout(waitOutMs)).catch(() => undefined);
}
