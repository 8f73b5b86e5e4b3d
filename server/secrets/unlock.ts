import { scryptSync } from 'node:crypto';
import { sql } from 'kysely';
import { fromBase64, importKey, randomBytes, toBase64 } from '#contract/cipher';
import type { Db, Engine } from '../db/schema';
import { type HasSecretsKey, isEncrypted, packSecret, unpackSecret } from '../db/stored-secrets';
import { type Storage, transact } from '../db/transaction';
import { StartupError } from '../startup-error';
import { rewriteSecrets } from './rewrite';

export interface SecretSettings {
  /** OUTPOST_SECRET. */
  secret?: string | undefined;
  /** OUTPOST_OLD_SECRET: the one that `secret` replaces, or that is being taken away. */
  oldSecret?: string | undefined;
}

/** Stored while the secrets are encrypted. `proof` decrypts only with the right key. */
interface Check {
  salt: string;
  proof: string;
}

/** Slow, because someone who has a backup can guess at the secret for as long as they like. */
const keyOf = async (secret: string, salt: string): Promise<HasSecretsKey> => ({
  secretsKey: await importKey(
    new Uint8Array(scryptSync(secret, fromBase64(salt), 32, { cost: 2 ** 14, parallelization: 5 })),
  ),
});

async function storedCheck(db: Db) {
  const row = await db
    .selectFrom('serverState')
    .select('value')
    .where('name', '=', 'secretCheck')
    .executeTakeFirst();
  return row && (JSON.parse(row.value) as Check);
}

export const areSecretsEncrypted = async (db: Db) => Boolean(await storedCheck(db));

async function keyIfRight(secret: string | undefined, { salt, proof }: Check) {
  if (!secret) return undefined;
  const key = await keyOf(secret, salt);
  return unpackSecret(key, 'secretCheck', proof).then(
    () => key,
    () => undefined,
  );
}

/** Makes `secret` the one that a start must bring, or none, and gives its key. */
async function adopt(db: Db, secret: string | undefined): Promise<HasSecretsKey> {
  await db.deleteFrom('serverState').where('name', '=', 'secretCheck').execute();
  if (!secret) return {};
  const salt = toBase64(randomBytes(16));
  const key = await keyOf(secret, salt);
  const check: Check = { salt, proof: await packSecret(key, 'secretCheck', '') };
  await db
    .insertInto('serverState')
    .values({ name: 'secretCheck', value: JSON.stringify(check) })
    .execute();
  return key;
}

const refusal = (secret: string | undefined) =>
  new StartupError(
    secret
      ? 'OUTPOST_SECRET is not the one with which the keys in this database were encrypted.'
      : 'The keys in this database are encrypted: set OUTPOST_SECRET to the secret with which it was last started.',
  );

/**
 * Checks the secret against the database, and gives the storage that can read and write its secrets. Any that are
 * readable or under the old secret are encrypted anew, all or none.
 */
export async function unlockSecrets(
  storage: Storage,
  engine: Engine,
  { secret, oldSecret }: SecretSettings,
): Promise<Storage> {
  const { key, rewritten } = await transact(storage, async ({ db }) => {
    const check = await storedCheck(db);
    if (!check && !secret) return { key: {}, rewritten: 0 };
    const unchanged = check && (await keyIfRight(secret, check));
    const from = unchanged ?? (check ? await keyIfRight(oldSecret, check) : {});
    if (!from) throw refusal(secret);

    const key = unchanged ?? (await adopt(db, secret));
    const rewritten = await rewriteSecrets(db, async (place, stored) =>
      unchanged && isEncrypted(stored)
        ? stored
        : packSecret(key, place, await unpackSecret(from, place, stored)),
    );
    return { key, rewritten };
  });
  if (secret && rewritten > 0 && engine === 'sqlite') {
    // The readable values would otherwise linger in the file's free space and in its log.
    await sql`vacuum`.execute(storage.db);
    await sql`pragma wal_checkpoint(truncate)`.execute(storage.db);
  }
  return { ...storage, ...key };
}
