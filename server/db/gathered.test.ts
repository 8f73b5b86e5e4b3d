import { expect, onTestFinished, test } from 'vitest';
import { connect } from './connect';
import { gathered } from './gathered';

test('calls that wait together share a query, and one that comes while it runs gets the next', async () => {
  const db = await connect(':memory:');
  onTestFinished(() => db.destroy());
  let late: Promise<string[]>;
  const ask = gathered(async (_, items) => {
    late ??= ask(db, 'late');
    return [...items];
  });
  expect(await Promise.all([ask(db, 'a'), ask(db, 'b')])).toEqual([
    ['a', 'b'],
    ['a', 'b'],
  ]);
  expect(await late).toEqual(['late']);
});
