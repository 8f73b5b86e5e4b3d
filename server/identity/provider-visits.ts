import { createHash } from 'node:crypto';
import { minute } from '../clock';
import { deleting } from '../db/expiry';
import type { Db } from '../db/schema';
import { isUnexpired } from '../stored-times';

// A visit is one trip of a browser to the single sign-on provider and back. Only that browser has its secret.

const lifetimeMs = 15 * minute;

/** One of the values that follow from a visit's secret. None gives away the secret or another of them. */
export const derived = (secret: string, use: 'id' | 'state' | 'nonce' | 'verifier') =>
  createHash('sha256').update(`${use} ${secret}`).digest('base64url');

export async function findVisit(db: Db, now: number, secret: string) {
  const visit = await db
    .selectFrom('providerVisits')
    .selectAll()
    .where('id', '=', derived(secret, 'id'))
    .executeTakeFirst();
  return visit && isUnexpired(visit.startedAt + lifetimeMs, lifetimeMs, now) ? visit : undefined;
}

export const removeOldVisits = deleting({
  table: 'providerVisits',
  key: ['id'],
  time: 'startedAt',
  until: (now) => now - lifetimeMs,
});
