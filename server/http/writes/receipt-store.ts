import type { Selectable } from 'kysely';
import { limits } from '#contract/limits';
import { batches } from '../../db/batches';
import { countOf } from '../../db/paging';
import type { Db, Tables } from '../../db/schema';
import type { Tx } from '../../db/transaction';

// A receipt is the stored answer to a write, under its author and its `Idempotency-Key`.

export type Receipt = Pick<Selectable<Tables['receipts']>, 'key' | 'fingerprint' | 'result'>;

export const receiptsOf = (db: Db, userId: string) =>
  db.selectFrom('receipts').select(['key', 'fingerprint', 'result']).where('userId', '=', userId);

/** No request has this fingerprint, so any that comes with the key is refused. */
const withdrawn = 'withdrawn';

/** In place of an answer that was too long to keep. No JSON is empty. */
export const notKept = '';

/** Two requests under one key hold this, so that the second finds the receipt of the first. */
export const receiptLock = (userId: string, key: string) => `receipt ${userId} ${key}`;

/** Only a user's latest long answers are kept: they serve a lost reply, which is asked for again at once. */
export function forgetLongAnswers(db: Db, userId: string) {
  const long = db
    .selectFrom('receipts')
    .select('key')
    .where('userId', '=', userId)
    .where((receipt) => receipt(receipt.fn('length', ['result']), '>', limits.receiptChars));
  return db
    .updateTable('receipts')
    .set({ result: notKept })
    .where('userId', '=', userId)
    .where('key', 'in', long)
    .where('key', 'not in', long.orderBy('time', 'desc').limit(limits.longReceipts));
}

/** Tells whether the write with this key was done. If it was not, uses the key up, so that it never will be. */
export async function withdrawKey({ db, now }: Tx, userId: string, key: string) {
  const blank = { fingerprint: withdrawn, result: 'null' };
  const found = await receiptsOf(db, userId).where('key', '=', key).executeTakeFirst();
  if (!found)
    await db
      .insertInto('receipts')
      .values({ userId, key, time: now, ...blank })
      .execute();
  const { fingerprint, result } = found ?? blank;
  return {
    done: fingerprint !== withdrawn,
    result: result === notKept ? null : (JSON.parse(result) as unknown),
  };
}

/** Whether each of a user's writes with these keys has the receipt of a success. */
export async function areAllApplied(db: Db, userId: string, keys: readonly string[]) {
  const applied = db
    .selectFrom('receipts')
    .where('userId', '=', userId)
    .where('fingerprint', '!=', withdrawn);
  for (const batch of batches([...new Set(keys)]))
    if ((await countOf(applied.where('key', 'in', batch))) < batch.length) return false;
  return true;
}

/** Those of a user's keys that have no receipt of a success, and those of their files that are still awaited. */
export async function findMissing(db: Db, userId: string, keys: string[] = [], files: string[] = []) {
  const done = db
    .selectFrom('receipts')
    .select('key')
    .where('userId', '=', userId)
    .where('key', 'in', keys)
    .where('fingerprint', '!=', withdrawn);
  const awaited = db
    .selectFrom('attachments')
    .select('id')
    .where('createBy', '=', userId)
    .where('id', 'in', files)
    .where('arrived', '=', 0);
  const found = new Set(keys.length > 0 ? (await done.execute()).map(({ key }) => key) : []);
  return {
    keys: keys.filter((key) => !found.has(key)),
    awaitedFiles: files.length > 0 ? (await awaited.execute()).map(({ id }) => id) : [],
  };
}
