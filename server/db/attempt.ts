import { sql } from 'kysely';
import type { Tx } from './transaction';

/**
 * Does a part of a write that can be undone by itself, with all that it has logged, stamped and announced. It is undone
 * if it throws, and in any case if it is only a `trial`.
 */
export async function attempt<Call extends Tx, T>(
  call: Call,
  work: (call: Call) => Promise<T>,
  { trial = false } = {},
): Promise<T> {
  const run = (statement: string) => sql.raw(`${statement} savepoint attempt`).execute(call.db);
  const undo = () => run('rollback to').then(() => run('release'));
  const notes: (() => void)[] = [];
  const later =
    <Args extends unknown[]>(note: (...args: Args) => void) =>
    (...args: Args) =>
      void notes.push(() => note(...args));

  await run('');
  const result = await work({
    ...call,
    audit: later(call.audit),
    stamp: later(call.stamp),
    record: later(call.record),
    publish: later(call.publish),
    defer: later(call.defer),
    deferInCommitOrder: later(call.deferInCommitOrder),
  }).catch(async (error: unknown) => {
    // After some errors, such as a full disk, the database has already undone the whole write.
    await undo().catch(() => {});
    throw error;
  });

  await (trial ? undo() : run('release'));
  if (!trial) for (const note of notes) note();
  return result;
}
