import { expect, test } from 'vitest';
import { defineType } from '#contract/records/define-type';
import { draftOf } from '@/manage/collection';
import { depots } from '../../tests/support/vehicle-types';
import { typeCollection } from './type-collection';

test('the base of an edit has a field empty, not at its default, in a record that is older than the field', () => {
  const bays = { id: 'bays', kind: 'number', label: { en: 'Bays' }, required: true, default: 4 };
  const collection = typeCollection(defineType({ ...depots.definition, fields: [...depots.fields, bays] }));
  expect(draftOf(collection, { id: '1', name: 'Quay', bays: null }).base).toEqual({
    name: 'Quay',
    value: null,
    bays: null,
  });
});
