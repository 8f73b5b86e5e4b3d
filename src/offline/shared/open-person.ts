import type { Key } from '#contract/cipher';
import type { Report } from '#contract/device-contact';
import { createOutbox } from '../outbox/outbox';
import { keysFrom } from './data-key';
import { openEncryptedDatabase } from './encrypted-database';
import { createSealer } from './sealer';
import { sealingKeyIn } from './sealing-key';
import { labelsOf, presenceLock, type SharedDevice } from './shared-database';
import { takeIn } from './take-in';

export type OpenPerson = Awaited<ReturnType<typeof openPerson>>;

/** Opens a person's encrypted database, up to date with what colleagues have carried. Nobody carries for them until `close`. */
export async function openPerson(device: SharedDevice, userId: string, dataKey: Key) {
  const shared = device.database;
  const close = await new Promise<() => void>((resolve, reject) => {
    const hold = () => new Promise<void>((release) => resolve(release));
    device.locks.request(presenceLock(userId), { mode: 'shared' }, hold).catch(reject);
  });

  try {
    const keys = await keysFrom(dataKey);
    const database = openEncryptedDatabase(device, userId, keys, createSealer(shared, userId, keys));
    await takeIn({ shared, database, userId, keys, outbox: createOutbox(database, () => undefined) });
    return {
      userId,
      dataKey,
      database,
      close,

      /** The numbers of their parcels that are sent, undone or sealed anew, of which a copy must never be run. */
      voided: (): Promise<Report['voided']> =>
        database.transact(['own'], 'readonly', async (store) => {
          const [key, labels] = await Promise.all([sealingKeyIn(store), labelsOf(shared, userId)]);
          const live = labels.filter(({ kind, state }) => kind === 'change' && state === 'waiting');
          return (
            key && {
              keyId: key.id,
              through: live.reduce((least, { number }) => Math.min(least, number - 1), key.lastNumber),
            }
          );
        }),
    };
  } catch (error) {
    close();
    throw error;
  }
}
