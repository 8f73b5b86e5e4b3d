import { type Bytes, fromBase64, toBase64 } from '#contract/cipher';
import { deviceContactApi } from '#contract/device-contact';
import type { Client } from '@/api/create-client';
import type { DeviceDatabase } from '../device-database';
import { fingerprintOf, importDataKey } from './data-key';
import { moveWork } from './move-work';
import { type OpenPerson, openPerson } from './open-person';
import { changePerson, erasePerson, findPerson, putPerson, tryPin } from './people';
import { wrapWithPin } from './pin';
import { putSealingKey, sealingKeyIn } from './sealing-key';
import type { Person, SharedDevice } from './shared-database';

interface Wiring {
  device: SharedDevice;
  /** Signed in as the person. */
  client: Client;
  secret: string;
  /** Where their work lies if they used this browser before it was shared. */
  plain: DeviceDatabase;
}

export interface Enrolment extends Pick<Person, 'userId' | 'username' | 'name'> {
  pin: string;
  /** For a server that has lost their data key: the PIN that opens the device's copy, or leave to give that up. */
  earlier?: { pin: string } | 'discard' | undefined;
  iterations?: number;
}

/** The server has gone back to before this person enrolled, and only their earlier PIN opens what the device has. */
export class NeedsEarlierPin extends Error {}

/**
 * Gives a person who has signed in with their password a PIN and a new sealing key, and opens their database. Their PIN
 * works once `storeTokens` has put their tokens there.
 */
export async function enrol(
  { device, client, secret, plain }: Wiring,
  enrolment: Enrolment,
  storeTokens: (person: OpenPerson) => Promise<unknown>,
) {
  const { userId, username, name, pin, earlier, iterations } = enrolment;
  const { database } = device;
  const askForKeys = (dataKey?: Bytes) =>
    client.call(deviceContactApi.enrol, { body: { secret, dataKey: dataKey && toBase64(dataKey) } });

  let keys = await askForKeys();
  const known = await findPerson(database, userId);
  if (known && known.fingerprint !== (await fingerprintOf(fromBase64(keys.dataKey)))) {
    // Most people choose the PIN that they had.
    const held = earlier === 'discard' ? undefined : await tryPin(database, userId, earlier?.pin ?? pin);
    if (held) keys = await askForKeys(held);
    else if (earlier === 'discard') await erasePerson(database, userId);
    else throw new NeedsEarlierPin();
  }

  const dataKey = fromBase64(keys.dataKey);
  await putPerson(database, {
    userId,
    username,
    name,
    pin: await wrapWithPin(pin, userId, dataKey, iterations),
    failures: 0,
    failedAt: 0,
    isSignedOut: true,
    fingerprint: await fingerprintOf(dataKey),
    keyId: keys.keyId,
  });

  // Notes that were sealed with the old key are read here, before it is replaced.
  const person = await openPerson(device, userId, await importDataKey(dataKey));
  try {
    await person.database.transact(['outbox', 'own'], 'durable', async (store) => {
      // A second try in the same session gets the same key, whose numbers must go on.
      const { lastNumber = 0 } = (await sealingKeyIn(store)) ?? {};
      await putSealingKey(store, { id: keys.keyId, key: keys.sealingKey, lastNumber });
    });
    await moveWork(userId, plain, person.database);
    await storeTokens(person);
    await changePerson(database, userId, () => ({ isSignedOut: false }));
    return person;
  } catch (error) {
    person.close();
    throw error;
  }
}
