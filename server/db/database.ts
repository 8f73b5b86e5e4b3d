import { CamelCasePlugin, type CompiledQuery, type Dialect, Kysely } from 'kysely';
import type { Db, Tables } from './schema';
import type { WriteQueue } from './write-queue';

/**
 * How a write shares the database with others.
 * - `structural` runs alone, so nothing that it has checked can change before it commits.
 * - `ordinary` runs beside other ordinary writes, but never beside a structural one. It locks what it depends on.
 * - `session` is for signing in and out. It waits for neither of those, only for its own locks.
 */
export type WriteKind = 'structural' | 'ordinary' | 'session';

export interface OpenTransaction {
  db: Db;
  /** Waits until no other write holds this name, and holds it until the commit. */
  lock: (name: string) => Promise<void>;
}

/** What a transaction gives back, and the statements that travel with its commit in one round trip. */
export interface Ending<T> {
  result: T;
  deferred: CompiledQuery[];
  /** These run last, for one transaction at a time, so the numbers that they take become visible in order. */
  inCommitOrder: CompiledQuery[];
}

/** Runs `work` in a transaction that holds `locks`, and resolves once that is on disk. */
export type Commit = <T>(
  kind: WriteKind,
  locks: readonly string[],
  work: (transaction: OpenTransaction) => Promise<Ending<T>>,
) => Promise<T>;

/** An open database: its tables, and the way in for writes, which `transactAs` takes. */
export type Database = Db & {
  commit: Commit;
  queues: Record<WriteKind, WriteQueue>;
  /** On PostgreSQL. `waiting` counts those who wait for a connection, and `lost` the connections that went silent. */
  pool?: () => Record<'size' | 'open' | 'idle' | 'waiting' | 'lost', number> & { hasJustLostOne: boolean };
};

/** For PostgreSQL. */
export interface DatabaseOptions {
  /** The size of the pool. */
  connections?: number | undefined;
  /** How often to look for connections that have gone silent. */
  silenceMs?: number;
}

/** With the one that listens and the one that looks for lost ones, a node then fits PgBouncer's default pool of 20. */
export const defaultConnections = 18;

// No column holds an object, so there is nothing to look into.
const camelCase = new CamelCasePlugin({ maintainNestedObjectKeys: true });

/** Names are camelCase in the code and snake_case in the database. */
export const tablesOn = (dialect: Dialect): Db => new Kysely<Tables>({ dialect, plugins: [camelCase] });
