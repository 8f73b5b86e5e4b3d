import { expect, test } from 'vitest';
import { isOutdated } from './resolve';

test('a step’s conflict stands until something that its author was shown changes again', () => {
  const current = { state: 'done', work: 'Replaced' };
  const approval = {
    action: 'update',
    body: { base: { state: 'done', work: 'Propped' } },
    sets: { state: 'approved', lastStep: { step: 'approve' } },
    parked: { kind: 'conflict', current, conflicts: ['work'] },
  };
  const row = { ...current, lastStep: { step: 'finish' } };
  expect(isOutdated(approval, row)).toBe(false);
  expect(isOutdated(approval, { ...row, work: 'Painted' })).toBe(true);
  expect(isOutdated(approval, { ...row, state: 'open' })).toBe(true);
});
