import { expect, test } from 'vitest';
import { defineType } from './define-type';
import { defaultWorkflow } from './workflow';

const plate = { id: 'plate', kind: 'text', label: { en: 'Plate' }, required: true };
const define = (more, rest = {}) =>
  defineType({
    key: 'vehicles',
    name: { en: 'Vehicles' },
    titleField: 'plate',
    fields: [plate, { ...plate, id: 'other', ...more }],
    ...rest,
  });
const choice = (...values) => ({
  kind: 'choice',
  options: values.map((value) => ({ value, label: { en: 'A' } })),
});
const withStep = (changes) => ({
  workflow: { ...defaultWorkflow, steps: [{ ...defaultWorkflow.steps[0], ...changes }] },
});

test.for([
  [{ id: 'a.b' }, {}, /fields.1.id: Start with a letter/],
  [{ id: 'createTime' }, {}, /reserved/],
  [{ id: 'constructor' }, {}, /reserved/],
  [{ id: 'order', kind: 'link', to: 'orders' }, {}, /The id order is reserved/],
  [{ id: 'plate' }, {}, /Two fields have the id plate/],
  [{ requird: true }, {}, /no option requird/],
  [{ label: { en: ' ' } }, {}, /label: This is required/],
  [{ showIf: { field: 'colour', is: ['red'] } }, {}, /depends on colour/],
  [{ section: 'more' }, {}, /no section more/],
  [{ kind: 'choice' }, {}, /either options or a dictionary/],
  [choice(1, 'two'), {}, /all texts or all whole numbers/],
  [choice('a', 'a'), {}, /the same value/],
  [choice(...Array(501).keys()), {}, /fields.1.options: There can be 500 at most/],
  [{ maxLength: 501 }, {}, /500 or less/],
  [{ kind: 'number', max: 3, default: 4 }, {}, /refuse its own default/],
  [{ kind: 'number', min: 4, max: 3 }, {}, /lowest value/],
  [{}, { key: 'My vehicles' }, /at key/],
  [{ kind: 'date' }, { titleField: 'other' }, /at titleField/],
  [{ kind: 'user' }, { order: { field: 'other', direction: 'ASC' } }, /cannot be ordered by other/],
  [{}, { keep: { open: true } }, /with a workflow/],
  [{}, withStep({ id: 'edit' }), /workflow.steps.0: The id edit is reserved/],
  [{}, withStep({ to: 'gone' }), /states that it leads/],
  [{}, withStep({ requires: ['colour'] }), /requires colour/],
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

test('a field whose id a list’s query uses does not take that parameter’s place', () => {
  expect(define({ id: 'direction', kind: 'boolean' }).query.parse({ direction: 'desc' })).toMatchObject({
    direction: 'DESC',
  });
});
