import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folder } from '../../../tests/support/cli';
import { connect } from '../connect';

/** A table of names, and what another process can see of it. The clock stands, so no commit runs out of time. */
async function names() {
  vi.spyOn(performance, 'now').mockReturnValue(0);
  const file = join(folder(), 'names.db');
  const db = await connect(file);
  await sql`create table names (name text primary key on conflict rollback)`.execute(db);
  const outside = new Sqlite(file);
  onTestFinished(() => db.destroy().then(() => void outside.close()));
  const committed = () => outside.prepare('select name from names order by rowid').pluck().all();

  const add = (name, then = () => {}, kind = 'ordinary') =>
    db.commit(kind, [], async (transaction) => {
      await sql`insert into names values (${name})`.execute(transaction.db);
      return { result: then(), deferred: [], inCommitOrder: [] };
    });
  return { add, committed };
}

const refuse = () => {
  throw new Error('Refused');
};

test('writes that wait together share a commit, and none is answered before it', async () => {
  const { add, committed } = await names();
  const seenByFirstAnswer = add('a').then(committed);
  const seenByLastWrite = add('b', committed);
  expect(await seenByLastWrite).toEqual([]);
  expect(await seenByFirstAnswer).toEqual(['a', 'b']);
});

test('a refused write undoes only itself, and a sign-in goes first', async () => {
  const { add, committed } = await names();
  const outcomes = await Promise.allSettled([
    add('a'),
    add('b', refuse),
    add('c'),
    add('d', undefined, 'session'),
  ]);
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled', 'fulfilled']);
  expect(committed()).toEqual(['d', 'a', 'c']);
});

test('an error that ends the transaction fails every write in it, and none that comes after', async () => {
  const { add, committed } = await names();
  const outcomes = await Promise.allSettled([add('a'), add('a'), add('b')]);
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual([
    'SQLITE_CONSTRAINT_PRIMARYKEY',
    'SQLITE_CONSTRAINT_PRIMARYKEY',
    undefined,
  ]);
  expect(committed()).toEqual(['b']);
});
