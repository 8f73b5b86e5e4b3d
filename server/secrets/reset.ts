import { isEncrypted } from '../db/stored-secrets';
import type { Tx } from '../db/transaction';
import { endSessions } from '../identity/sessions';
import { newSigningKey } from '../identity/tokens';
import { clearTwoFactor } from '../modules/two-factor/store';
import { binnedUsers, updateBinnedUser } from '../modules/users/bin';

/** For a database whose OUTPOST_SECRET is lost: drops all that it encrypted. Resolves with the number of authenticators. */
export async function resetSecrets(tx: Tx) {
  const { db } = tx;
  await endSessions(tx, (session) => session('id', 'is not', null));
  await db.deleteFrom('sealingKeys').execute();
  await db.updateTable('devicePeople').set({ dataKey: null }).execute();
  await db.deleteFrom('serverState').where('name', 'in', ['secretCheck', 'pushKeys']).execute();
  await db
    .updateTable('serverState')
    .set({ value: newSigningKey() })
    .where('name', '=', 'signingKey')
    .execute();

  const holders = await db.selectFrom('authenticators').select('userId').execute();
  for (const { userId } of holders) await clearTwoFactor(tx, userId);

  for (const { id, user } of await binnedUsers(db)) {
    if (!user.authenticators.some(({ secret }) => isEncrypted(secret))) continue;
    const columns = { ...user.columns, twoFactor: 0 } as const;
    await updateBinnedUser(db, id, { ...user, columns, authenticators: [], recoveryCodes: [] });
  }
  return holders.length;
}
