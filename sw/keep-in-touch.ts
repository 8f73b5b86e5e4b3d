import { announce } from '@/api/channel';
import { announceWrite } from '@/offline/announce-writes';
import { createContact } from '@/offline/contact/contact';
import { openSharedDatabase } from '@/offline/shared/shared-database';
import { client, lock } from './client';
import { database, identity } from './device';
import { keepTrying } from './keep-trying';

const device = { database: openSharedDatabase(), locks: navigator.locks };

function onChange() {
  announce('roster');
  announceWrite();
}

/** Reports the device and, if it is shared, carries in everyone's parcels. Rejects if some are left. */
export function keepInTouch(timeUp: AbortSignal) {
  const contact = createContact({ identity, plain: database, device, client, lock, onChange });
  return keepTrying(timeUp, async () => {
    const { carried } = await contact.make(() => ({ isSignedIn: false }), timeUp);
    // The page of someone who is unlocked may close before it has sent their work.
    return carried?.kind === 'later' || carried?.passedOver ? carried : undefined;
  });
}
