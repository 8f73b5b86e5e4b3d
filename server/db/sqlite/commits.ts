import { setImmediate } from 'node:timers/promises';
import { CompiledQuery } from 'kysely';
import type { Commit, Ending, OpenTransaction } from '../database';
import type { Db } from '../schema';

/** SQLite's driver blocks the whole server, so a commit takes in no more writes after this long. */
const sliceMs = 10;

interface Waiting {
  work: (transaction: OpenTransaction) => Promise<Ending<unknown>>;
  resolve: (result: unknown) => void;
  reject: (error: unknown) => void;
}

const run = (db: Db, statement: string) => db.executeQuery(CompiledQuery.raw(statement));

/** Returns how to answer the write once the commit is on disk. Throws if its failure has undone the others too. */
async function inSavepoint(db: Db, { work, resolve, reject }: Waiting) {
  await run(db, 'savepoint write');
  try {
    // Writes run one after another, so none needs a lock.
    const { result, deferred, inCommitOrder } = await work({ db, lock: () => Promise.resolve() });
    for (const statement of [...deferred, ...inCommitOrder]) await db.executeQuery(statement);
    await run(db, 'release write');
    return () => resolve(result);
  } catch (error) {
    // After some errors, such as a full disk, SQLite has rolled the whole transaction back.
    await run(db, 'rollback to write').catch(() => Promise.reject(error));
    await run(db, 'release write');
    return () => reject(error);
  }
}

/** Writes that wait at the same time share one commit, and so one wait for the disk. Each has a savepoint. */
export function sqliteCommits(db: Db): Commit {
  const urgent: Waiting[] = [];
  const others: Waiting[] = [];
  const next = () => urgent.shift() ?? others.shift();
  let isCommitting = false;

  async function commitTogether(connection: Db, first: Waiting) {
    const taken = [first];
    try {
      await run(connection, 'begin immediate');
      const until = performance.now() + sliceMs;
      const answers = [await inSavepoint(connection, first)];
      for (let write; performance.now() < until && (write = next());) {
        taken.push(write);
        answers.push(await inSavepoint(connection, write));
      }
      await run(connection, 'commit');
      // A refusal waits too: it may rest on a neighbour's change.
      for (const answer of answers) answer();
    } catch (error) {
      await run(connection, 'rollback').catch(() => {});
      for (const { reject } of taken) reject(error);
    }
  }

  async function commitAll() {
    isCommitting = true;
    for (;;) {
      // Lets the server answer, read and hear of more writes.
      await setImmediate();
      const first = next();
      if (!first) break;
      await db
        .connection()
        .execute((connection) => commitTogether(connection, first))
        .catch(first.reject);
    }
    isCommitting = false;
  }

  return (kind, _locks, work) =>
    new Promise((resolve, reject) => {
      (kind === 'session' ? urgent : others).push({ work, resolve: resolve as Waiting['resolve'], reject });
      if (!isCommitting) void commitAll();
    });
}
