import { expect, test } from 'vitest';
import { flatten, nest, subtree } from './tree';

const rows = Object.entries({ c: 'b', a: '0', b: 'a', orphan: 'gone' }).map(([id, parentId]) => ({
  id,
  parentId,
}));

test('rows nest in any order, and an orphan becomes a root', () => {
  expect(nest(rows).map((node) => node.id)).toEqual(['a', 'orphan']);
  expect(flatten(nest(rows)).map((node) => node.id)).toEqual(['a', 'b', 'c', 'orphan']);
});

test('a subtree holds its root and all below, even where rows form a loop', () => {
  expect(subtree(rows, 'b')).toEqual(new Set(['b', 'c']));
  expect(subtree([...rows, { id: 'a', parentId: 'c' }], 'b')).toEqual(new Set(['a', 'b', 'c']));
});
