import { readablePassword } from '#contract/passwords';
import { type Storage, transact } from '../../db/transaction';
import type { Passwords } from '../../identity/passwords';
import { endSessionsOf } from '../../identity/sessions';
import { setPassword } from '../users/store';

export const adminUsername = 'admin';

/**
 * Until the first administrator has a password of their own, gives them `chosen`, or else a fresh
 * one that must be changed, which it returns for printing.
 */
export async function issueAdminPassword(storage: Storage, passwords: Passwords, chosen?: string) {
  const password = chosen ?? readablePassword();
  const printed = chosen === undefined;
  const hash = await passwords.hash(password);

  return transact(storage, async (tx) => {
    // The stored value is empty until the first password, and is dropped once one was chosen.
    const lastPrinted = tx.db
      .selectFrom('serverState')
      .select('value')
      .where('name', '=', 'printedPasswordHash');
    const waiting = await tx.db
      .selectFrom('users')
      .select('id')
      .where('usernameFold', '=', adminUsername)
      .where((user) => user(user.fn.coalesce('passwordHash', user.val('')), '=', lastPrinted))
      .executeTakeFirst();
    if (!waiting) return undefined;

    await setPassword(tx, waiting.id, hash, { mustChange: printed });
    await endSessionsOf(tx, waiting.id);
    await tx.db.deleteFrom('serverState').where('name', '=', 'printedPasswordHash').execute();
    if (!printed) return undefined;

    await tx.db.insertInto('serverState').values({ name: 'printedPasswordHash', value: hash }).execute();
    return password;
  });
}
