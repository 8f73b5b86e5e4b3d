import { expect, test } from 'vitest';
import { fieldProblems } from '../problems';
import { schemaOf } from './schema';
import { textOf } from './values';

const fieldOf = (kind) => ({
  id: 'it',
  label: { en: 'It' },
  ...(typeof kind === 'string' ? { kind } : kind),
});
const colours = [
  { value: 'red', label: { en: 'Red', zh: '红' } },
  { value: 'blue', label: { zh: '蓝' } },
];

test.for([
  ['text', '  Crane\u200B 4 ', 'Crane 4'],
  ['text', null, ''],
  [{ kind: 'text', format: 'code' }, '', ''],
  ['longText', ' one\ntwo ', 'one\ntwo'],
  ['phone', '138 0000-0000', '13800000000'],
  ['number', '1,5', 1.5],
  ['number', '１．５', 1.5],
  ['number', '0,125', 0.125],
  ['number', '1.234', 1.234],
  ['number', '1,234.5', 1234.5],
  ['number', '1.234,5', 1234.5],
  ['number', '1,234,567', 1_234_567],
  ['number', '1 234,5', 1234.5],
  ['number', '-3', -3],
  ['number', 0.1 + 0.2, 0.3],
  [{ kind: 'number', decimals: 1 }, 1.1 - 1, 0.1],
  ['number', 0.3 - 0.2 - 0.1, 0],
  [{ kind: 'number', decimals: 0 }, '-0', 0],
  [{ kind: 'number', decimals: 0 }, -0, 0],
  ['location', { lat: -1e-9, lng: 0 }, { lat: 0, lng: 0, accuracy: null }],
  ['number', '', null],
  ['number', ' ', null],
  [{ kind: 'number', default: 2 }, undefined, 2],
  [{ kind: 'number', default: 2 }, null, null],
  ['boolean', undefined, false],
  ['boolean', 'true', true],
  ['date', '2026-12-29', '2026-12-29'],
  ['dateTime', '2026-12-29T08:00:00+08:00', '2026-12-29T00:00:00.000Z'],
  [{ kind: 'choice', options: colours }, '', null],
  [{ kind: 'choice', options: colours, multiple: true }, ['red', 'blue', 'red'], ['blue', 'red']],
  [{ kind: 'choice', dictionary: 'gender', highestValue: 9 }, '2', 2],
  [{ kind: 'user', multiple: true }, null, []],
  ['location', '(51.50720001， -0.1276)', { lat: 51.5072, lng: -0.1276, accuracy: null }],
  ['location', { lat: 1, lng: 2, accuracy: 4.2 }, { lat: 1, lng: 2, accuracy: 5 }],
])('%j reads %j as %j', ([kind, typed, value]) => {
  const schema = schemaOf(fieldOf(kind));
  expect(schema.parse(typed)).toEqual(value);
  // A merge checks a form a second time.
  expect(schema.parse(value)).toEqual(value);
});

test.for([
  [{ kind: 'text', required: true }, ' ', /required/],
  [{ kind: 'text', required: true, format: 'code' }, '', /required/],
  [{ kind: 'text', maxLength: 3 }, 'four', /at most 3/],
  ['email', 'kim at home', /address like/],
  ['number', '1,234', /thousands or decimals/],
  ['number', '1,2,3', /Enter a number/],
  ['number', `1${' '.repeat(200)}x`, /Enter a number/],
  [{ kind: 'number', decimals: 2 }, '1.005', /2 decimal places/],
  [{ kind: 'number', decimals: 0 }, '1.5', /whole number/],
  [{ kind: 'number', min: 0 }, '-1', /0 or more/],
  [{ kind: 'number', required: true }, '', /required/],
  ['date', '2026-02-30', /yyyy-mm-dd/],
  ['dateTime', '2026-12-29T08:00', /date and a time/],
  ['dateTime', '0026-12-29T08:00:00Z', /year from/],
  ['dateTime', '9999-12-31T23:59:59Z', /year from/],
  ['dateTime', '9999-12-31T23:59:59-08:00', /year from/],
  [{ kind: 'choice', options: colours }, 'green', /listed values/],
  [{ kind: 'choice', options: colours, required: true, default: 'red' }, null, /required/],
  [{ kind: 'user', multiple: true, required: true }, [], /required/],
  ['text', [], /not valid/],
  ['department', '', /required/],
  ['location', '91, 0', /latitude/],
  ['location', 'the yard', /latitude/],
])('%j refuses %j', ([kind, typed, message]) => {
  const { error } = schemaOf(fieldOf(kind)).safeParse(typed, { reportInput: true });
  expect(Object.values(fieldProblems(error.issues, 'en'))[0]).toMatch(message);
});

test.for([
  [{ kind: 'number', unit: { en: 'km' } }, 12_345.5, '12,345.5 km'],
  ['number', 2026, '2026'],
  ['number', 0, '0'],
  ['boolean', false, 'No'],
  ['date', '2026-01-01', '1 Jan 2026'],
  ['dateTime', '2026-01-01T02:00:00.000Z', '31 Dec 2025, 21:00 America/New_York'],
  [{ kind: 'choice', options: colours, multiple: true }, ['blue', 'red'], '蓝, Red'],
  ['user', 'u1', 'name of u1'],
  ['department', '0', 'None (top level)'],
  ['location', { lat: 1, lng: 2, accuracy: 5 }, '1, 2 (±5 m)'],
  ['user', null, ''],
])('%j words %j as %j', ([kind, value, words]) => {
  const reader = {
    language: 'en',
    locale: 'en-GB',
    timeZone: 'America/New_York',
    nameOf: (_, id) => `name of ${id}`,
  };
  expect(textOf(fieldOf(kind), value, reader)).toBe(words);
});
