import { expect, test } from 'vitest';
import { filesOf, forgetOldest, planCopies } from './budget';

const rowWith = (id, size, facts = {}) =>
  filesOf({ createBy: 'lee', ...facts, attachments: { [id]: { size, thumbnailSize: size && 10 } } }, 'kim');

test('a device keeps thumbnails, its user’s first, and their newest files as far as the budget goes', () => {
  const files = [
    rowWith('1', 100, { createBy: 'kim' }),
    rowWith('2', 100, { assigneeId: 'kim' }),
    rowWith('3', 100),
    rowWith('4', 100),
    rowWith('5', 0, { createBy: 'kim' }),
  ];
  const { wanted, awaited } = planCopies(files.flat(), { thumbnails: 3, contentBytes: 150 });
  expect(wanted.map(({ id, part }) => `${part} ${id}`)).toEqual([
    'thumbnail 2',
    'thumbnail 1',
    'thumbnail 4',
    'content 2',
  ]);
  expect([...awaited]).toEqual(['5']);
});

test('other people’s rows never push the user’s own out of a large list’s index', () => {
  const byRow = new Map(
    Array.from({ length: 2500 }, (_, at) => [`${at}`, rowWith(`${at}`, 1, at === 0 && { createBy: 'kim' })]),
  );
  forgetOldest(byRow);
  expect([byRow.size, byRow.has('0'), byRow.has('1'), byRow.has('2499')]).toEqual([2001, true, false, true]);
});
