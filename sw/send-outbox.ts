import { accountApi } from '#contract/account';
import { isTransient } from '@/api/errors';
import { pause } from '@/api/pause';
import { createFileLane } from '@/offline/files/upload';
import { createBatchSize } from '@/offline/outbox/batching';
import { drain } from '@/offline/outbox/drain';
import { client, lock, signedInUser } from './client';
import { identity, outbox } from './device';
import { keepInTouch } from './keep-in-touch';

const batchSize = createBatchSize();

/** A browser ends the worker after 3 minutes, and tries again only twice, many minutes later. */
const waitOutMs = 120_000;
const mostIdleTries = 4;

/** On a link that keeps being cut, it goes on for as long as each try gets some bytes through. */
async function sendFiles(owner: string, deadline: number) {
  const lane = createFileLane({ outbox, client, lock, owner });
  const timeUp = AbortSignal.timeout(Math.max(0, Math.round(deadline - performance.now())));
  for (let idleTries = 0; idleTries < mostIdleTries && !timeUp.aborted;) {
    const outcome = await lane.run(timeUp);
    if (outcome.kind !== 'later') return;
    idleTries = outcome.progressed ? 0 : idleTries + 1;
    await pause(Math.max(outcome.notBeforeMs, idleTries * 1000), timeUp);
  }
  throw new Error('Files are still unsent');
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
  if ((await identity.read())?.sharing) return keepInTouch(client, lock, AbortSignal.timeout(waitOutMs));
  await sendOwnWork();
  // The Devices page would go on showing that work as unsent.
  await keepInTouch(client, lock, AbortSignal.timeout(waitOutMs)).catch(() => undefined);
}
