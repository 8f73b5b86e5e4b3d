import { createHash } from 'node:crypto';
import { codes } from '#contract/codes';
import type { Endpoint } from '#contract/endpoint';
import { limits } from '#contract/limits';
import { spendLogAllowance } from '../../db/log/allowance';
import type { Db } from '../../db/schema';
import type { Tx } from '../../db/transaction';
import type { Passwords } from '../../identity/passwords';
import { Refusal } from '../../refusal';
import { type ApiRequest, languageIn } from '../input';
import { uploadOf } from '../uploads';
import { packRefusal, refusalKey, unpackRefusal } from './kept-refusals';
import { forgetLongAnswers, notKept, type Receipt, receiptLock, receiptsOf } from './receipt-store';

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
  /** By fingerprint. A slow one is thus checked before the write's turn, and not again in it. */
  const matched = new Map<string, Promise<boolean>>();
  function matches(receipt: Receipt) {
    const { fingerprint } = receipt;
    const match =
      matched.get(fingerprint) ??
      (fingerprint.startsWith('$')
        ? digest().then((own) => passwords.verify(fingerprint, own))
        : hasSameDigest(receipt));
    matched.set(fingerprint, match);
    return match;
  }

  // A quick digest would let anyone who reads the database guess a password or a code at speed.
  const newFingerprint = async () => (endpoint.secret ? passwords.hash(await digest()) : digest());
  const keyOfRefusal = refusalKey(key, endpoint.secret ? '' : text);

  function keep({ db, now, defer }: Tx, receipt: Receipt) {
    const insert = db.insertInto('receipts').values({ ...receipt, userId, time: now });
    defer(receipt.key === key ? insert : insert.onConflict((conflict) => conflict.doNothing()));
    if (receipt.result.length > limits.receiptChars) defer(forgetLongAnswers(db, userId));
  }

  return {
    lock: receiptLock(userId, key),
    /** The receipt under the key, or else that of this very request's refusal. */
    async find(db: Db): Promise<Receipt | undefined> {
      const [first] = await receiptsOf(db, userId)
        .where('key', 'in', [key, keyOfRefusal])
        .orderBy('key')
        .execute();
      return first && (first.key === key || (await matches(first))) ? first : undefined;
    },
    /** Whether a receipt is of this very request, if that holds no secret. Quick enough to ask in a transaction. */
    hasSameDigest,

    /** Does the slow part now, and returns the step that belongs in the transaction. */
    async prepare() {
      const fingerprint = await newFingerprint();
      const isKept = endpoint.secret !== 'answer' && endpoint.method !== 'GET';
      return (tx: Tx, answer: unknown) =>
        keep(tx, { key, fingerprint, result: JSON.stringify(isKept ? answer : null) });
    },

    /** Returns the step that keeps a refusal. Nothing if the request's file cannot be read: every copy of that is refused anyway. */
    async prepareRefusal(refusal: Refusal) {
      const fingerprint = await newFingerprint().catch(() => undefined);
      if (!fingerprint) return undefined;
      const result = packRefusal(refusal, languageIn(request));
      // Like a log entry, it is stored at its author's word and they cannot be made to remove it.
      spendLogAllowance(userId, key.length + fingerprint.length + result.length);
      return (tx: Tx) => keep(tx, { key: keyOfRefusal, fingerprint, result });
    },

    async replay(receipt: Receipt): Promise<unknown> {
      if (receipt.key !== key) throw unpackRefusal(receipt.result);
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
