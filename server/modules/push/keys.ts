import { packSecret, unpackSecret } from '../../db/stored-secrets';
import { type Storage, transactAs } from '../../db/transaction';

/** The VAPID keys, in Base64url. A browser takes pushes only from the holder of the key that it subscribed with. */
export interface PushKeys {
  publicKey: string;
  privateKey: string;
}

/** The first node to start makes them. */
export async function loadPushKeys(storage: Storage) {
  const stored = storage.db.selectFrom('serverState').select('value').where('name', '=', 'pushKeys');
  if (!(await stored.executeTakeFirst())) {
    const { generateVAPIDKeys } = await import('web-push');
    const value = await packSecret(storage, 'pushKeys', JSON.stringify(generateVAPIDKeys()));
    await transactAs(storage, { kind: 'ordinary' }, ({ db }) =>
      db
        .insertInto('serverState')
        .values({ name: 'pushKeys', value })
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }
  const { value } = await stored.executeTakeFirstOrThrow();
  return JSON.parse(await unpackSecret(storage, 'pushKeys', value)) as PushKeys;
}
