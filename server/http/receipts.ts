import { createHash } from 'node:crypto';
import type { Selectable } from 'kysely';
import { codes } from '#contract/codes';
import type { Endpoint } from '#contract/endpoint';
import type { Db, Tables } from '../db/schema';
import type { Tx } from '../db/transaction';
import type { Passwords } from '../modules/auth/passwords';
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
  return { done: fingerprint !== withdrawn, result: JSON.parse(result) as unknown };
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
  const digest = async () =>
    createHash('sha256')
      .update(text)
      .update(endpoint.upload ? (await uploadOf(request, endpoint)).bytes : '')
      .digest('base64url');
  // A quick digest would let anyone who reads the database guess a password at speed.
  const holdsSecret = endpoint.secret || /password/i.test(`${request.routeOptions.url} ${text}`);

  const matches = async (fingerprint: string) =>
    fingerprint.startsWith('$')
      ? passwords.verify(fingerprint, await digest())
      : fingerprint === (await digest());

  return {
    find: (db: Db) => findReceipt(db, userId, key),

    /** Does the slow part now, and returns the step that belongs in the transaction. */
    async prepare() {
      const fingerprint = holdsSecret ? await passwords.hash(await digest()) : await digest();
      return async ({ db, now }: Tx, result: unknown) => {
        const kept = endpoint.secret === 'answer' ? null : result;
        const receipt = { userId, key, fingerprint, result: JSON.stringify(kept), time: now };
        await db.insertInto('receipts').values(receipt).execute();
      };
    },

    async replay(receipt: Receipt): Promise<unknown> {
      if (!(await matches(receipt.fingerprint))) {
        throw new Refusal(422, codes.keyReused, {
          en: 'This Idempotency-Key was already used for a different request',
          zh: '该 Idempotency-Key 已用于另一个请求',
        });
      }
      if (endpoint.secret !== 'answer') return JSON.parse(receipt.result);
      throw new Refusal(410, codes.error, {
        en: 'This was done already. Its answer held a secret, and was not kept',
        zh: '该操作已完成。其结果含有机密信息，未被保留',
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
  work: (keep: (tx: Tx, result: R) => Promise<void>) => Promise<R>,
): Promise<R> {
  if (!receipt) return work(() => Promise.resolve());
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
