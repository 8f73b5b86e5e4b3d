import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mistakesIn } from '#contract/records/check-type';
import { keyFor, lastingIds, temporaryId, withIds } from './ids';

function typeWith(labels) {
  const parts = () => labels.map((label) => ({ id: temporaryId(), label }));
  const fields = parts().map((part) => ({ ...part, kind: 'text' }));
  const options = parts().map(({ id, label }) => ({ value: id, label }));
  const states = [{ id: 'start', label: labels[0] }, ...parts()];
  const draft = {
    key: keyFor(labels[0], ['type1']),
    name: { en: 'Type' },
    titleField: fields[0].id,
    fields: [...fields, { id: 'kind', kind: 'choice', label: labels[0], options, default: options[0].value }],
    workflow: { states, steps: parts().map((part) => ({ ...part, from: ['start'], to: states[1].id })) },
  };
  return withIds(draft, lastingIds(draft));
}

test('ids are made from labels, and are numbered where a label gives none or a taken one', () => {
  const labels = ['Service due', 'Service due', 'Größe (m²)', 'State', 'Size', '2nd driver’s name'].map(
    (en) => ({ en }),
  );
  const { key, fields } = typeWith([...labels, { zh: '车牌' }, { zh: '司机' }]);
  expect(key).toBe('service-due');
  expect(fields.map(({ id }) => id).join(' ')).toBe(
    'serviceDue serviceDue2 groEM2 state2 size2 ndDriversName field1 field2 kind',
  );
});

test('any labels give a type without mistakes', () => {
  const words = fc.constantFrom(
    'Edit',
    'Assign',
    'Number',
    'Constructor',
    'To string',
    'Kind',
    'Start',
    '车牌',
    'x'.repeat(60),
  );
  const label = fc.oneof(words, fc.stringMatching(/^[\w\-é中][\w \-é中]{0,50}$/)).map((en) => ({ en }));
  fc.assert(
    fc.property(fc.array(label, { minLength: 1, maxLength: 6 }), (labels) => {
      expect(mistakesIn(typeWith(labels))).toEqual([]);
    }),
    { seed: 1 },
  );
});
