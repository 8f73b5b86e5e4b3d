import { expect, test } from 'vitest';
import { merge } from './merge';

const fields = (ids) => [...ids].map((id) => ({ id }));

test.for([
  ['each adds one', 'ab', 'axb', 'aby', 'axby'],
  ['I reorder and they add', 'abc', 'cab', 'abyc', 'caby'],
  ['they reorder and I add', 'abc', 'abcx', 'cba', 'cxba'],
  ['they remove and I add', 'abc', 'abcx', 'ac', 'acx'],
  ['I remove and they add', 'abc', 'ac', 'yabc', 'yac'],
])('two edits of a list are joined when %s', ([, base, mine, theirs, merged]) => {
  expect(merge(fields(base), fields(mine), fields(theirs))).toEqual(fields(merged));
});

test('settings merge one by one, and mine stands where both changed the same', () => {
  const base = [{ id: 'a', label: { en: 'A' }, from: ['x'] }];
  const mine = [{ id: 'a', label: { en: 'Mine' }, from: ['y'] }];
  const theirs = [{ id: 'a', label: { en: 'Theirs', zh: '甲' }, from: ['z'], required: true }];
  expect(merge(base, mine, theirs)).toEqual([
    { id: 'a', label: { en: 'Mine', zh: '甲' }, from: ['y'], required: true },
  ]);
});
