// The few values that the server must read back and nobody else should: two-factor secrets and keys. With
// OUTPOST_SECRET set they are encrypted, each for its own place, and so are their copies in a backup.
import { decrypt, encrypt, fromBase64, type Key, toBase64 } from '#contract/cipher';

export interface HasSecretsKey {
  /** Derived from OUTPOST_SECRET. Without it, secrets are stored as they are. */
  secretsKey?: Key | undefined;
}

/** What a secret is, and whose. It decrypts as nothing else. */
export type SecretPlace =
  | 'signingKey'
  | 'pushKeys'
  | 'secretCheck'
  | `${'authenticator' | 'dataKey' | 'sealingKey' | 'subscription'} ${string}`;

const mark = 'encrypted:';

export const isEncrypted = (stored: string) => stored.startsWith(mark);

/** The secret as the database should hold it. */
export const packSecret = async ({ secretsKey }: HasSecretsKey, place: SecretPlace, secret: string) =>
  secretsKey ? mark + toBase64(await encrypt(secretsKey, place, secret)) : secret;

export async function unpackSecret({ secretsKey }: HasSecretsKey, place: SecretPlace, stored: string) {
  if (!isEncrypted(stored)) return stored;
  if (!secretsKey)
    throw new Error('Another node has encrypted the secrets: start this one with OUTPOST_SECRET too');
  return (await decrypt(secretsKey, place, fromBase64(stored.slice(mark.length)))) as string;
}
