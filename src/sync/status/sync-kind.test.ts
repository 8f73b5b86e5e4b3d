import { expect, test } from 'vitest';
import { syncKind } from './sync-kind';

const snapshot = (state) => ({ users: { state } });

const atRest = {
  entries: [],
  files: [{ inForm: true }],
  lost: 0,
  others: [],
  resources: ['users'],
  heads: snapshot('complete'),
  behind: [],
  trouble: null,
  isOffline: false,
  isInTouch: true,
  extras: 'stored',
  keepsLists: true,
};

test.each([
  ['needsYou', { lost: 1 }],
  ['synced', {}],
  ['tooLarge', { heads: snapshot('too-large') }],
  ['tooLarge', { heads: snapshot('too-large'), others: [{ count: 1 }] }],
  ['othersUnsent', { others: [{ count: 1 }] }],
  ['syncing', { isInTouch: false }],
  ['syncing', { behind: ['users'] }],
  ['syncing', { extras: 'outdated' }],
  ['syncing', { entries: [{}] }],
  ['syncing', { files: [{ record: {} }] }],
  ['stalled', { files: [{ record: {} }], fileObstacle: 'diskFull' }],
  ['needsYou', { files: [{ record: {}, refusal: '' }] }],
  ['stalled', { entries: [{}], obstacle: 'diskFull' }],
  ['preparing', { heads: {} }],
  ['preparing', { heads: snapshot('partial') }],
  ['preparing', { extras: 'pending' }],
  ['behind', { extras: 'failed' }],
  ['behind', { trouble: 'server', extras: 'pending' }],
  ['offline', { isOffline: true, entries: [{}], extras: 'failed' }],
  ['needsYou', { isOffline: true, entries: [{}, { parked: {} }] }],
  ['online', { keepsLists: false, resources: [], isInTouch: false }],
])('the pill says %s for %j', (kind, facts) => {
  expect(syncKind({ ...atRest, ...facts })).toBe(kind);
});
