import type { Db } from '../db/schema';
import type { SecretPlace } from '../db/stored-secrets';
import { binnedUsers, updateBinnedUser } from '../modules/users/bin';

/** Gives what to store in place of a stored secret. */
type Rewrite = (place: SecretPlace, stored: string) => Promise<string>;

/** Visits every secret in the database, and stores those that `rewrite` changes. Resolves with their number. */
export async function rewriteSecrets(db: Db, rewrite: Rewrite) {
  let changed = 0;
  async function visit(place: SecretPlace, stored: string, store: (next: string) => Promise<unknown>) {
    const next = await rewrite(place, stored);
    if (next === stored) return;
    await store(next);
    changed++;
  }

  for (const name of ['signingKey', 'pushKeys'] as const) {
    const row = await db
      .selectFrom('serverState')
      .select('value')
      .where('name', '=', name)
      .executeTakeFirst();
    const update = db.updateTable('serverState').where('name', '=', name);
    if (row) await visit(name, row.value, (value) => update.set({ value }).execute());
  }

  for (const { userId, secret } of await db.selectFrom('authenticators').selectAll().execute()) {
    const update = db.updateTable('authenticators').where('userId', '=', userId);
    await visit(`authenticator ${userId}`, secret, (next) => update.set({ secret: next }).execute());
  }

  for (const { id, user } of await binnedUsers(db)) {
    for (const held of user.authenticators) {
      await visit(`authenticator ${id}`, held.secret, (secret) =>
        updateBinnedUser(db, id, { ...user, authenticators: [{ ...held, secret }] }),
      );
    }
  }

  const people = db.selectFrom('devicePeople').select(['deviceId', 'userId', 'dataKey']);
  for (const { deviceId, userId, dataKey } of await people.where('dataKey', 'is not', null).execute()) {
    const update = db.updateTable('devicePeople').where((row) => row.and({ deviceId, userId }));
    await visit(`dataKey ${deviceId} ${userId}`, dataKey ?? '', (next) =>
      update.set({ dataKey: next }).execute(),
    );
  }

  for (const { id, secret } of await db.selectFrom('sealingKeys').select(['id', 'secret']).execute()) {
    const update = db.updateTable('sealingKeys').where('id', '=', id);
    await visit(`sealingKey ${id}`, secret, (next) => update.set({ secret: next }).execute());
  }

  for (const { sessionId, keys } of await db.selectFrom('pushSubscriptions').selectAll().execute()) {
    const update = db.updateTable('pushSubscriptions').where('sessionId', '=', sessionId);
    await visit(`subscription ${sessionId}`, keys, (next) => update.set({ keys: next }).execute());
  }
  return changed;
}
