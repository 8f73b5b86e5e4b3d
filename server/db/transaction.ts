import type { Compilable } from 'kysely';
import type { OptionList, Resource } from '#contract/sync';
import type { Clock } from '../clock';
import type { Bus, LiveEvent } from './bus';
import { revisionStatements, trailOf } from './changes';
import type { Database, OpenTransaction, WriteKind } from './database';
import { type AuditEntry, auditStatements, type Origin } from './log/audit';
import type { Fields } from './merge';
import type { HasSecretsKey } from './stored-secrets';
import type { Caller } from './write-queue';

export interface Storage extends HasSecretsKey {
  db: Database;
  clock: Clock;
  bus: Bus;
}

/** A write in progress. What it notes is stored with it, or sent once it has committed. */
export interface Tx extends OpenTransaction, HasSecretsKey {
  now: number;
  audit: (entry: AuditEntry) => void;
  /** Whether it has noted any audit entry so far. */
  audited: () => boolean;
  /** Makes devices fetch these records again: everyone's, or only those of `userId`. */
  stamp: (resource: Resource | OptionList, ids: readonly string[], userId?: string) => void;
  /** Audits and stamps a record that was created (no `before`), changed or deleted (no `after`). */
  record: (resource: Resource, id: string, forms: { before?: Fields; after?: Fields }) => void;
  publish: (event: LiveEvent) => void;
  /** Sends a statement with the commit, which saves a round trip. Nothing in this write sees its effect. */
  defer: (statement: Compilable) => void;
  /** Like `defer`, for a statement that takes the next of a series of numbers: no other write comes between it and the commit. */
  deferInCommitOrder: (statement: Compilable) => void;
  /** For a write that turns out to be structural: undoes it, and starts it again as that. */
  runAlone: () => void;
}

export interface WriteOptions {
  kind: WriteKind;
  /** The names of what it depends on, where it does not run alone. */
  locks?: readonly string[];
  caller?: Caller | undefined;
  /** Without it, nothing is logged. */
  origin?: Origin | undefined;
}

class MustRunAlone extends Error {}

/** Does the work, and returns its result and events with the statements that store what it noted. */
async function runAndNote<T>(
  { clock, bus, secretsKey }: Storage,
  transaction: OpenTransaction,
  work: (tx: Tx) => Promise<T>,
  { kind, origin }: WriteOptions,
) {
  const { db } = transaction;
  const now = clock.now();
  const entries: AuditEntry[] = [];
  // By content, so that deleting many items of one dictionary announces it once.
  const published = new Map<string, LiveEvent>();
  const stamped = new Map<string, Set<string>>();
  const deferred: Compilable[] = [];
  const inCommitOrder: Compilable[] = [];

  const publish = (event: LiveEvent) => void published.set(JSON.stringify(event), event);
  const stamp: Tx['stamp'] = (resource, ids, userId) => {
    const trail = trailOf(resource, userId);
    for (const id of ids) stamped.set(trail, (stamped.get(trail) ?? new Set<string>()).add(id));
    if (ids.length > 0) publish({ type: 'changed', resource, userId });
  };

  const value = await work({
    ...transaction,
    now,
    secretsKey,
    stamp,
    publish,
    audit: (entry) => entries.push(entry),
    audited: () => entries.length > 0,
    record(resource, recordId, forms) {
      entries.push({ resource, recordId, ...forms });
      stamp(resource, [recordId]);
    },
    defer: (statement) => deferred.push(statement),
    deferInCommitOrder: (statement) => inCommitOrder.push(statement),
    runAlone() {
      if (kind !== 'structural') throw new MustRunAlone();
    },
  });

  if (stamped.size > 0) inCommitOrder.push(...revisionStatements(db, now, stamped));
  if (origin && entries.length > 0) {
    deferred.push(...(await auditStatements(db, now, origin, entries)));
    publish({ type: 'logged' });
  }
  const events = [...published.values()];
  return {
    result: { value, events },
    deferred: [...deferred.map((statement) => statement.compile()), ...bus.statementsFor(events)],
    inCommitOrder: inCommitOrder.map((statement) => statement.compile()),
  };
}

/** Runs `work` as the only writer, so that nothing it has checked can change before it commits. */
export const transact = <T>(storage: Storage, work: (tx: Tx) => Promise<T>, origin?: Origin) =>
  transactAs(storage, { kind: 'structural', origin }, work);

/** Runs `work` as one transaction, in its turn among the writes of its kind. */
export async function transactAs<T>(
  storage: Storage,
  options: WriteOptions,
  work: (tx: Tx) => Promise<T>,
): Promise<T> {
  const { db, bus } = storage;
  const { kind, locks = [], caller } = options;
  try {
    const { value, events } = await db.queues[kind].run(caller, () =>
      db.commit(kind, locks, (transaction) => runAndNote(storage, transaction, work, options)),
    );
    bus.committed(events);
    return value;
  } catch (error) {
    if (!(error instanceof MustRunAlone)) throw error;
    return transactAs(storage, { ...options, kind: 'structural' }, work);
  }
}
