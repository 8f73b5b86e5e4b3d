import { announce } from '@/api/channel';
import type { Client } from '@/api/create-client';
import type { Lock } from '@/api/lock';
import { pause } from '@/api/pause';
import { announceWrite } from '@/offline/announce-writes';
import { createContact } from '@/offline/contact/contact';
import { openSharedDatabase } from '@/offline/shared/shared-database';
import { database, identity } from './device';

const device = { database: openSharedDatabase(), locks: navigator.locks };

function onChange() {
  announce('roster');
  announceWrite();
}

const mostIdleTries = 4;

/**
 * Reports the device and, if it is shared, carries in everyone's parcels. It goes on for as long as each try gets some
 * through, and rejects to have the browser try again later.
 */
export async function keepInTouch(client: Client, lock: Lock, timeUp: AbortSignal) {
  const contact = createContact({ identity, plain: database, device, client, lock, onChange });
  for (let idleTries = 0; idleTries < mostIdleTries && !timeUp.aborted;) {
    const { carried } = await contact.make(() => ({ isSignedIn: false }), timeUp);
    // The page of someone who is unlocked may close before it has sent their work.
    if (carried?.kind !== 'later' && !carried?.passedOver) return;
    idleTries = carried.progressed ? 0 : idleTries + 1;
    await pause(Math.max(carried.notBeforeMs, idleTries * 1000), timeUp);
  }
  throw new Error('Parcels are still unsent');
}
