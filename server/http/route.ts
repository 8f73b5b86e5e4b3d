import type { Endpoint, Parsed, Result } from '#contract/endpoint';
import type { Language } from '#contract/language';
import type { Resource } from '#contract/sync';
import type { AuditEntry, Origin } from '../db/log/audit';
import { edit, type Fields } from '../db/merge';
import type { Db } from '../db/schema';
import type { Tx } from '../db/transaction';
import type { Actor } from '../identity/actor';
import { invalidField } from '../refusal';
import type { StreamedFile } from './downloads';
import { type ApiRequest, parseInput, type RawInput } from './input';
import type { Upload } from './uploads';
import type { RequestReceipt } from './writes/receipts';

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
  /** A write that runs alone. */
  transact: <T>(work: (tx: Tx) => Promise<T>) => Promise<T>;
  /** One that waits for no queue of others' changes. Those about one `subject`, such as an account, take turns. */
  sessionWrite: <T>(subject: string, work: (tx: Tx) => Promise<T>) => Promise<T>;
}

export interface SignedInCall extends Call {
  actor: Actor;
}

/** The part of a call, a read or a write, that it takes to look something up within the caller's rights. */
export type Reader = Pick<SignedInCall, 'db' | 'actor'>;

export interface ReadCall extends SignedInCall {
  /** Adds an entry to the log, for a read that must leave one. */
  log: (entry: AuditEntry) => Promise<void>;
}

export interface WriteCall extends Tx {
  actor: Actor;
  /** When its author made the change, if it waited in their outbox. The device's word. */
  madeAt: number | null;
}

type Commit<R> = (call: WriteCall) => Promise<R>;

export interface PreparingCall extends SignedInCall {
  upload: () => Promise<Upload>;
  /** Commits one part of a write that is too long to keep all others waiting throughout. Each checks the rights anew. */
  commitPart: <R>(part: Commit<R>) => Promise<R>;
}

/** An endpoint with its handler. The kind tells the binder what to do around it. */
export type Route = {
  endpoint: Endpoint & { /** If `merging` has changed it. */ declared?: Endpoint };
  /** For a route that serves many collections: the one under which the log files this call. */
  resourceOf?: (raw: RawInput) => string | undefined;
  /** In place of the usual limits: the size of a body, and of all that one caller may be sending here at once. */
  room?: { bodyBytes: number; bytesInTransit: number };
  /** For a public call that many devices make from one address: which one this is. Each gets a share of the rate limit. */
  senderOf?: (raw: RawInput) => string;
} & (
  | { kind: 'public'; run: (call: PublicCall, request: ApiRequest) => Promise<unknown> }
  | { kind: 'read'; run: (call: ReadCall, request: ApiRequest) => Promise<unknown> }
  | {
      kind: 'write';
      isSlow: boolean;
      prepare: (call: PreparingCall, raw: RawInput) => Promise<PreparedWrite>;
    }
);

export type WriteRoute = Extract<Route, { kind: 'write' }>;

interface PreparedWrite {
  commit: Commit<unknown>;
  /** Only an ordinary write has these. Any other runs alone. */
  locks: string[] | undefined;
}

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

/** A signed-in call for which the binder opens no transaction, and keeps no receipt. */
const withoutTransaction = <E extends Guarded>(
  endpoint: E,
  handler: Handler<ReadCall, E, unknown>,
): Route => ({
  kind: 'read',
  endpoint,
  run: (call, raw) => handler({ ...call, ...parseInput(endpoint, raw) }),
});

export const read = <E extends Guarded & { method: 'GET' }>(
  endpoint: E,
  handler: Handler<SignedInCall, E>,
): Route => withoutTransaction(endpoint, handler);

/** A call that makes its own writes, because a repeat is harmless and needs no receipt. */
export const selfWriting = <E extends Guarded>(endpoint: E, handler: Handler<SignedInCall, E>): Route =>
  withoutTransaction(endpoint, handler);

/** A read whose answer is a file too large to hold. */
export const streamed = <E extends Guarded & { method: 'GET' }>(
  endpoint: E,
  handler: Handler<ReadCall, E, StreamedFile>,
): Route => withoutTransaction(endpoint, handler);

/** The names that an ordinary write locks before it starts. Whatever else changes those things must lock them too. */
type Locks<E extends Endpoint> = (call: { actor: Actor } & Parsed<E>) => string[];

/**
 * For a write with slow work, such as hashing: `prepare` runs before its turn, and returns the part that commits.
 * That part runs alone, unless `locks` makes it ordinary.
 */
export const preparedWrite = <E extends Guarded>(
  endpoint: E,
  prepare: Handler<PreparingCall, E, Commit<Result<E>>>,
  locks?: Locks<E>,
): WriteRoute => ({
  kind: 'write',
  endpoint,
  isSlow: true,
  async prepare(preparing, raw) {
    const call = { ...preparing, ...parseInput(endpoint, raw) };
    return { commit: await prepare(call), locks: locks?.(call) };
  },
});

const quickWrite = <E extends Guarded>(
  endpoint: E,
  handler: Handler<WriteCall, E>,
  locks?: Locks<E>,
): WriteRoute => ({
  kind: 'write',
  endpoint,
  isSlow: false,
  prepare({ actor }, raw) {
    const input = parseInput(endpoint, raw);
    return Promise.resolve({
      commit: (call) => handler({ ...call, ...input }),
      locks: locks?.({ actor, ...input }),
    });
  },
});

/** A write that runs alone: nothing that it has checked can change before it commits. */
export const write = <E extends Guarded>(endpoint: E, handler: Handler<WriteCall, E>): Route =>
  quickWrite(endpoint, handler);

/**
 * A write that runs beside others of its kind. Rights, roles and trees hold still meanwhile, and so does what it locks.
 *
 * @example ordinaryWrite(configApi.remove, namedRecords('config'), (call) => deleteConfig(call, call.params.id))
 */
export const ordinaryWrite = <E extends Guarded>(
  endpoint: E,
  locks: Locks<E>,
  handler: Handler<WriteCall, E>,
): Route => quickWrite(endpoint, handler, locks);

export const recordLock = (resource: Resource, id: string) => `${resource} ${id}`;

/** Locks the records that a call names: those of its path, or the one whose id a create brings. */
export const namedRecords =
  (resource: Resource) =>
  ({ params = {}, body = {} }: { actor: Actor; params?: object; body?: object }) => {
    const { id, ids }: { id?: string; ids?: string[] } = params;
    const { id: brought }: { id?: string | null } = body;
    return (ids ?? [id ?? brought]).flatMap((one) => (one ? recordLock(resource, one) : []));
  };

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
