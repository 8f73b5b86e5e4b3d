import { createHash } from 'node:crypto';
import { CompiledQuery, PostgresDialect, type PostgresPoolClient } from 'kysely';
import { type Commit, tablesOn, type WriteKind } from '../database';

/** A connection from the pool. A query is sent at once, without waiting for those before it. */
export interface Connection extends PostgresPoolClient {
  /** Sends the statements in one packet, and resolves when all have succeeded. */
  sendAll: (statements: readonly CompiledQuery[]) => Promise<unknown>;
}

/** An advisory lock is a number. Two names that share one would only wait for each other. */
const lockOn = (name: string, mode = '') =>
  `pg_advisory_xact_lock${mode}(${createHash('sha256').update(name).digest().readUIntBE(0, 6)})`;

const writeLock: Record<WriteKind, string[]> = {
  structural: [lockOn('all writes')],
  ordinary: [lockOn('all writes', '_shared')],
  session: [],
};
const commitLock = CompiledQuery.raw(`select ${lockOn('commit order')}`);

/** Writes run side by side, each on a connection of its own, kept apart by advisory locks. */
export function postgresCommits(connect: () => Promise<Connection>): Commit {
  return async (kind, names, work) => {
    const connection = await connect();
    const send = (statement: string) => connection.query(statement, []);
    // Kysely's own transactions hold each query back until the last has answered. On this, `Promise.all` takes one trip.
    const held = { query: connection.query.bind(connection), release: () => {} };
    const db = tablesOn(
      new PostgresDialect({ pool: { connect: () => Promise.resolve(held), end: () => Promise.resolve() } }),
    );

    try {
      // In one order, so that two writes never each hold what the other waits for.
      const locks = [...writeLock[kind], ...names.toSorted().map((name) => lockOn(name))];
      await send(`begin; select ${locks.join(', ')}`);
      const { result, deferred, inCommitOrder } = await work({
        db,
        lock: (name) => send(`select ${lockOn(name)}`).then(() => {}),
      });
      // After a failed statement PostgreSQL refuses the rest, and takes the commit for a rollback.
      await connection.sendAll([
        ...deferred,
        ...(inCommitOrder.length > 0 ? [commitLock, ...inCommitOrder] : []),
        CompiledQuery.raw('commit'),
      ]);
      return result;
    } catch (error) {
      // It fails only on a lost connection, which the pool then drops.
      await send('rollback').catch(() => {});
      throw error;
    } finally {
      connection.release();
    }
  };
}
