import { expect, test } from 'vitest';
import { defineType } from './define-type';

const plate = { id: 'plate', kind: 'text', label: { en: 'Plate' }, required: true };
const define = (more, rest = {}) =>
  defineType({
    key: 'vehicles',
    name: { en: 'Vehicles' },
    titleField: 'plate',
    fields: [plate, { ...plate, id: 'other', ...more }],
    ...rest,
  });

test.for([
  [{ id: 'driverID' }, {}, /driverID needs an id in camelCase/],
  [{ id: 'createTime' }, {}, /reserved/],
  [{ id: 'search' }, {}, /reserved/],
  [{ id: 'size', kind: 'boolean', filtered: true }, {}, /reserved/],
  [{ id: 'plate' }, {}, /plate is there twice/],
  [{ showIf: { field: 'colour', is: ['red'] } }, {}, /depends on colour/],
  [{ filtered: true }, {}, /has no filter/],
  [{ kind: 'choice' }, {}, /either options or a dictionary/],
  [{ kind: 'link', to: 'notices' }, {}, /own list/],
  [{ unique: true, maxLength: 500 }, {}, /unique only up to 100/],
  [{ kind: 'number', max: 3, default: 4 }, {}, /default that it would refuse/],
  [{ id: 'xmin' }, {}, /reserved/],
  [{ kind: 'choice', options: [{ value: 1 }, { value: 1.5 }] }, {}, /all texts or all whole numbers/],
  [{ kind: 'choice', options: [{ value: 1 }, { value: 'two' }] }, {}, /all texts or all whole numbers/],
  [{}, { key: 'My vehicles' }, /its key/],
  [{}, { key: 'profile' }, /its key is the path of a built-in page/],
  [{ required: false }, { titleField: 'other' }, /titleField/],
  [{ kind: 'user' }, { order: { field: 'other', direction: 'ASC' } }, /cannot be ordered by other/],
])('a definition with %j %j is refused, naming the mistake', ([field, rest, message]) => {
  expect(() => define(field, rest)).toThrow(message);
});

test('an archived field leaves the form', () => {
  expect(Object.keys(define({ archived: true }).form.shape)).toEqual(['plate']);
});

test('a field is required only while it is asked for, and says so beside other problems', () => {
  const { checkedForm } = define({ showIf: { field: 'plate', is: ['X'] }, kind: 'number', max: 3 });
  expect(checkedForm.parse({ plate: 'Y' })).toEqual({ plate: 'Y', other: null });
  expect(checkedForm.safeParse({ plate: 'X' }).error.issues).toMatchObject([{ path: ['other'] }]);
});
