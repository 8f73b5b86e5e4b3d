import { transact } from '../db/transaction';
import { resetSecrets } from '../secrets/reset';
import { areSecretsEncrypted, type SecretSettings } from '../secrets/unlock';
import { StartupError } from '../startup-error';
import { withStorage } from '../storage';
import { commandOrigin } from './command-origin';
import { type DatabaseSettings, existingDatabase } from './database-location';

const shortestSecret = 12;

export function secretsFrom(variables: NodeJS.ProcessEnv): SecretSettings {
  const [secret, oldSecret] = [
    variables.OUTPOST_SECRET || undefined,
    variables.OUTPOST_OLD_SECRET || undefined,
  ];
  if (!secret || secret.length >= shortestSecret) return { secret, oldSecret };
  throw new StartupError(
    `OUTPOST_SECRET must have ${shortestSecret} or more characters: make one with openssl rand -base64 32.`,
  );
}

const consequences =
  "ends every session, turns off everyone's two-factor sign-in and push notifications, and drops the server's copies of the keys of shared devices";

/** The way back into a database whose OUTPOST_SECRET is lost. */
export async function forgetSecret(settings: DatabaseSettings & { yes?: boolean }) {
  const authenticators = await withStorage(existingDatabase(settings), async (storage) => {
    if (!(await areSecretsEncrypted(storage.db)))
      throw new StartupError('The keys in this database are not encrypted, so it needs no secret.');
    if (!settings.yes)
      throw new StartupError(`This ${consequences}. Stop the server, and add --yes to go ahead.`);
    return transact(
      storage,
      (tx) => {
        tx.audit({ recordId: null });
        return resetSecrets(tx);
      },
      commandOrigin('forget-secret', 'config'),
    );
  });
  process.stdout.write(
    `The server now starts with any OUTPOST_SECRET, or none. Authenticators removed: ${authenticators}.\n`,
  );
}
