import type { Endpoint, Parsed, Result } from '#contract/endpoint';
import type { Language } from '#contract/language';
import type { Origin } from '../db/audit';
import { edit, type Fields } from '../db/merge';
import type { Db } from '../db/schema';
import type { Tx } from '../db/transaction';
import type { Actor } from '../modules/access/actor';
import { invalidField } from '../refusal';
import { type ApiRequest, parseInput, type RawInput } from './input';
import type { RequestReceipt } from './receipts';
import type { Upload } from './uploads';

interface Call {
  db: Db;
  now: number;
  origin: Origin;
  language: Language;
}

export interface PublicCall extends Call {
  authorization: string | undefined;
  /** The receipt of this request as that user's, if it has an `Idempotency-Key`. */
  receiptOf: (userId: string) => RequestReceipt | undefined;
  transact: <T>(work: (tx: Tx) => Promise<T>) => Promise<T>;
}

export interface SignedInCall extends Call {
  actor: Actor;
}

export interface WriteCall extends Tx {
  actor: Actor;
}

type Commit<R> = (call: WriteCall) => Promise<R>;

export interface PreparingCall extends SignedInCall {
  upload: () => Promise<Upload>;
  /** Commits one part of a write that is too long to hold the lock throughout. Each checks the rights anew. */
  commitPart: <R>(part: Commit<R>) => Promise<R>;
}

/** An endpoint with its handler. The kind tells the binder what to do around it. */
export type Route = { endpoint: Endpoint & { /** If `merging` has changed it. */ declared?: Endpoint } } & (
  | { kind: 'public'; run: (call: PublicCall, raw: RawInput) => Promise<unknown> }
  | { kind: 'read'; run: (call: SignedInCall, request: ApiRequest) => Promise<unknown> }
  | { kind: 'write'; prepare: (call: PreparingCall, raw: RawInput) => Promise<Commit<unknown>> }
);

type Guarded = Endpoint & { access: Exclude<Endpoint['access'], 'public'> };
type Handler<C, E extends Endpoint, R = Result<E>> = (call: C & Parsed<E>) => Promise<R>;

export const open = <E extends Endpoint & { access: 'public' }>(
  endpoint: E,
  handler: Handler<PublicCall, E>,
): Route => ({
  kind: 'public',
  endpoint,
  run: (call, raw) => handler({ ...call, ...parseInput(endpoint, raw) }),
});

export const read = <E extends Guarded & { method: 'GET' }>(
  endpoint: E,
  handler: Handler<SignedInCall, E>,
): Route => ({
  kind: 'read',
  endpoint,
  run: (call, raw) => handler({ ...call, ...parseInput(endpoint, raw) }),
});

/** For a write with slow work, such as hashing: `prepare` runs before the lock, and returns the part under it. */
export const preparedWrite = <E extends Guarded>(
  endpoint: E,
  prepare: Handler<PreparingCall, E, Commit<Result<E>>>,
): Route => ({
  kind: 'write',
  endpoint,
  prepare: (call, raw) => prepare({ ...call, ...parseInput(endpoint, raw) }),
});

export const write = <E extends Guarded>(endpoint: E, handler: Handler<WriteCall, E>): Route => ({
  kind: 'write',
  endpoint,
  prepare(_call, raw) {
    const input = parseInput(endpoint, raw);
    return Promise.resolve((call) => handler({ ...call, ...input }));
  },
});

/** An update whose form is validated by `merge`, once the stored record has filled in what was left out. */
export function merging<E extends Endpoint>(declared: E) {
  const { body: _form, ...endpoint } = declared;
  return { ...endpoint, body: edit, declared };
}

/** Deletes each record of the path in turn. They share a transaction, so it is all of them or none. */
export async function removing(
  { params: { ids }, body: { base } }: { params: { ids: string[] }; body: { base?: Fields | undefined } },
  removeOne: (id: string, base: Fields | undefined) => Promise<void>,
) {
  if (base && ids.length > 1) {
    throw invalidField('base', {
      en: 'Send base only when deleting one record',
      zh: '仅在删除单条记录时才能提供 base',
    });
  }
  for (const id of ids) await removeOne(id, base);
  return null;
}
