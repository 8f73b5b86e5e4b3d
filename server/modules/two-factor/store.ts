import { createHash } from 'node:crypto';
import { oneTimeCode } from '#contract/fields';
import { limits } from '#contract/limits';
import { readablePassword } from '#contract/passwords';
import { countOf } from '../../db/paging';
import type { Db } from '../../db/schema';
import { packSecret } from '../../db/stored-secrets';
import type { Tx } from '../../db/transaction';

/** A recovery code has 80 random bits, so a quick digest gives nothing away. */
const digestOf = (code: string) => createHash('sha256').update(oneTimeCode.parse(code)).digest('base64url');

const announce = (tx: Tx, userId: string) => tx.publish({ type: 'changed', resource: 'profile', userId });

export const recoveryCodesLeft = (db: Db, userId: string) =>
  countOf(db.selectFrom('recoveryCodes').where('userId', '=', userId));

export async function replaceRecoveryCodes(tx: Tx, userId: string) {
  const recoveryCodes = Array.from({ length: limits.recoveryCodes }, () => readablePassword());
  await tx.db.deleteFrom('recoveryCodes').where('userId', '=', userId).execute();
  await tx.db
    .insertInto('recoveryCodes')
    .values(recoveryCodes.map((code) => ({ userId, digest: digestOf(code) })))
    .execute();
  announce(tx, userId);
  return { recoveryCodes };
}

/** False if the user has no such code. */
export async function spendRecoveryCode(tx: Tx, userId: string, code: string) {
  const spent = await tx.db
    .deleteFrom('recoveryCodes')
    .where((row) => row.and({ userId, digest: digestOf(code) }))
    .returning('userId')
    .executeTakeFirst();
  if (spent) announce(tx, userId);
  return Boolean(spent);
}

export async function storeSecret(tx: Tx, userId: string, readable: string) {
  const { db } = tx;
  const secret = await packSecret(tx, `authenticator ${userId}`, readable);
  await db.deleteFrom('authenticators').where('userId', '=', userId).execute();
  await db.insertInto('authenticators').values({ userId, secret, lastStep: 0 }).execute();
}

export async function setTwoFactor(tx: Tx, userId: string, twoFactor: 0 | 1) {
  await tx.db.updateTable('users').set({ twoFactor }).where('id', '=', userId).execute();
  tx.stamp('users', [userId]);
  announce(tx, userId);
}

export async function clearTwoFactor(tx: Tx, userId: string) {
  // The user's row first, as a sign-in takes it, so that neither holds what the other waits for.
  await setTwoFactor(tx, userId, 0);
  await tx.db.deleteFrom('authenticators').where('userId', '=', userId).execute();
  await tx.db.deleteFrom('recoveryCodes').where('userId', '=', userId).execute();
}
