import { readablePassword } from '#contract/passwords';
import { transact, type Tx } from '../db/transaction';
import { argon2Passwords } from '../identity/passwords';
import { endSessionsOf } from '../identity/sessions';
import { accountKey } from '../identity/throttle';
import { forgiveWrongCodes } from '../modules/codes/wrong-codes';
import { clearTwoFactor } from '../modules/two-factor/store';
import { userNamed } from '../modules/users/by-username';
import { setPassword } from '../modules/users/store';
import { setting } from '../settings';
import { StartupError } from '../startup-error';
import { withStorage } from '../storage';
import { commandOrigin } from './command-origin';
import { type DatabaseSettings, existingDatabase } from './database-location';

async function reset(tx: Tx, username: string, hash: string) {
  const user = await userNamed(tx.db, username.trim());
  if (!user) throw new StartupError(`There is no user named ${username}.`);

  await setPassword(tx, user.id, hash, { mustChange: true });
  await clearTwoFactor(tx, user.id);
  await forgiveWrongCodes(tx, accountKey(user.username));
  await endSessionsOf(tx, user.id);
  tx.audit({ recordId: user.id });
  return user;
}

/** Lets a user in again who has lost their password or their authenticator. The server may be running. */
export async function resetPassword(username: string, settings: DatabaseSettings) {
  const { user, password } = await withStorage(existingDatabase(settings), async (storage) => {
    const password = readablePassword(await setting(storage.db, 'auth.password-min-length'));
    const hash = await argon2Passwords().hash(password);
    return {
      password,
      user: await transact(
        storage,
        (tx) => reset(tx, username, hash),
        commandOrigin('reset-password', 'users'),
      ),
    };
  });
  const lines = [
    `Sign in as ${user.username} with the password ${password}`,
    user.twoFactor && 'Two-factor sign-in is now off for this account.',
    !user.status && 'The account is disabled: an administrator must enable it first.',
  ];
  process.stdout.write(`${lines.filter(Boolean).join('\n')}\n`);
}
