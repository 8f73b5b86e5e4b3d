import { transact } from '../../../server/db/transaction';
import { argon2Passwords } from '../../../server/identity/passwords';
import { startSession, tokensFor } from '../../../server/identity/sessions';
import { loadSigner } from '../../../server/identity/tokens';
import { ensureFirstData } from '../../../server/modules/first-run/first-data';
import { withStorage } from '../../../server/storage';
import { chosenPassword } from '../../support/http-client';
import { fixtures } from '../../support/server-fixtures';

/** Adds that many holders of a role to a new database, each signed in on one device. Returns their ids and tokens. */
export const addSignedInPeople = (location: string, count: number, roleCode: string) =>
  withStorage(location, async (storage) => {
    const { db } = storage;
    await ensureFirstData(storage);
    const role = await db
      .selectFrom('roles')
      .select('id')
      .where('code', '=', roleCode)
      .executeTakeFirstOrThrow();
    const ids = await fixtures(storage, argon2Passwords()).addUsers(count, () => ({ roleIds: [role.id] }));
    const passwordHash = await argon2Passwords().hash(chosenPassword);
    await db.updateTable('users').set({ passwordHash }).where('username', '!=', 'admin').execute();
    const signer = await loadSigner({ db });
    const origin = { address: '127.0.0.1', userAgent: 'Tablet' };
    return transact(storage, async (tx) =>
      ids.map((id) => ({ id, ...tokensFor(signer, startSession(tx, id, origin), tx.now) })),
    );
  });
