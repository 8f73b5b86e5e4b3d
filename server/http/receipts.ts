import { createHash } from 'node:crypto';
import type { Selectable } from 'kysely';
import { codes } from '#contract/codes';
import type { Endpoint } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { batches } from '../db/batches';
import { countOf } from '../db/paging';
import type { Db, Tables } from '../db/schema';
import type { Tx } from '../db/transaction';
import type { Passwords } from '../identity/passwords';
import { Refusal } from '../refusal';
import type { ApiRequest } from './input';
import { uploadOf } from './uploads';

export type Receipt = Pick<Selectable<Tables['receipts']>, 'fingerprint' | 'result'>;

const findReceipt = (db: Db, userId: string, key: string): Promise<Receipt | undefined> =>
  db
    .selectFrom('receipts')
    .select(['fingerprint', 'result'])
    .where('userId', '=', userId)
    .where('key', '=', key)
    .executeTakeFirst();

/** No request has this fingerprint, so any that comes with the key is refused. */
const withdrawn = 'withdrawn';

/** In place of an answer that was too long to keep. No JSON is empty. */
const notKept = '';

/** Two requests under one key hold this, so that the second finds the receipt of the first. */
export const receiptLock = (userId: string, key: string) => `receipt ${userId} ${key}`;

/** Only a user's latest long answers are kept: they serve a lost reply, which is asked for again at once. */
function forgetLongAnswers(db: Db, userId: string) {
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
  const found = await findReceipt(db, userId, key);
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

/** The receipt of one request, which makes its repeats harmless. */
export function receiptFor(
  request: ApiRequest,
  endpoint: Endpoint,
  userId: string,
  key: string,
  passwords: Passwords,
) {
  const text = `${request.method} ${request.url}\n${request.body ?? ''}`;
  async function digest() {
    const { bytes = '', fields = {} } = endpoint.upload ? await uploadOf(request, endpoint) : {};
    const hash = createHash('sha256').update(text).update(bytes);
    return hash.update(Object.entries(fields).join()).digest('base64url');
  }

  const hasSameDigest = async ({ fingerprint }: Receipt) => fingerprint === (await digest());
  const matches = async (receipt: Receipt) =>
    receipt.fingerprint.startsWith('$')
      ? passwords.verify(receipt.fingerprint, await digest())
      : hasSameDigest(receipt);

  return {
    lock: receiptLock(userId, key),
    find: (db: Db) => findReceipt(db, userId, key),
    /** Whether a receipt is of this very request, if that holds no secret. Quick enough to ask in a transaction. */
    hasSameDigest,

    /** Does the slow part now, and returns the step that belongs in the transaction. */
    async prepare() {
      // A quick digest would let anyone who reads the database guess a password or a code at speed.
      const fingerprint = endpoint.secret ? await passwords.hash(await digest()) : await digest();
      return ({ db, now, defer }: Tx, answer: unknown) => {
        const isKept = endpoint.secret !== 'answer' && endpoint.method !== 'GET';
        const result = JSON.stringify(isKept ? answer : null);
        defer(db.insertInto('receipts').values({ userId, key, fingerprint, result, time: now }));
        if (result.length > limits.receiptChars) defer(forgetLongAnswers(db, userId));
      };
    },

    async replay(receipt: Receipt): Promise<unknown> {
      if (!(await matches(receipt))) {
        throw new Refusal(422, codes.keyReused, {
          en: 'This Idempotency-Key was already used for a different request',
          zh: '该 Idempotency-Key 已用于另一个请求',
        });
      }
      if (endpoint.secret === 'answer') {
        throw new Refusal(410, codes.error, {
          en: 'This was done already. Its answer held a secret, and was not kept',
          zh: '该操作已完成。其结果含有机密信息，未被保留',
        });
      }
      if (receipt.result !== notKept) return JSON.parse(receipt.result);
      throw new Refusal(410, codes.error, {
        en: 'This was done already. Its answer was too long to keep',
        zh: '该操作已完成。其结果过长，未被保留',
      });
    },
  };
}

export type RequestReceipt = ReturnType<typeof receiptFor>;

/**
 * For a public call that spends a one-time code, whose repeat would otherwise be refused for it. `work` calls `keep`
 * in the transaction in which it succeeds.
 */
export async function atMostOnce<R>(
  db: Db,
  receipt: RequestReceipt | undefined,
  work: (keep: (tx: Tx, result: R) => void) => Promise<R>,
): Promise<R> {
  if (!receipt) return work(() => {});
  const earlier = await receipt.find(db);
  if (earlier) return (await receipt.replay(earlier)) as R;
  try {
    return await work(await receipt.prepare());
  } catch (error) {
    // A twin that got there first can be the very reason for the refusal.
    const twin = error instanceof Refusal && (await receipt.find(db));
    if (!twin) throw error;
    return (await receipt.replay(twin)) as R;
  }
}
