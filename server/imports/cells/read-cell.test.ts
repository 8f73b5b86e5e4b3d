import { expect, test } from 'vitest';
import { schemaOf } from '#contract/fields/schema';
import { cellReader } from './read-cell';

/** What each cell of a column is saved as, or the start of why it is not. */
function read(field, column, zone = 'Asia/Shanghai') {
  const reader = cellReader(field, () => column, zone);
  return column.map((cell) => {
    const { value, problem } = reader(cell);
    return problem?.en ?? schemaOf(field).safeParse(value).data ?? 'refused';
  });
}

const [date, dateTime] = [{ kind: 'date' }, { kind: 'dateTime' }];
const load = { kind: 'number', decimals: 3, unit: { en: 't', zh: '吨' } };

test.each([
  '2026-03-04',
  '2026/3/4',
  '2026.03.04',
  '2026年3月4日',
  '20260304',
  '4.3.2026',
  '4 March 2026',
  '04-Mar-2026',
  'Wednesday, March 4th, 2026',
  '2026-03-04 23:30',
  { text: '4-Mar', date: '2026-03-04T00:00:00' },
])('%j is the fourth of March', (cell) => {
  expect(read(date, [cell])).toEqual(['2026-03-04']);
});

test('whether the day comes first is told by the column, or else asked', () => {
  expect(read(date, ['01/02/2026', '13/02/2026'])).toEqual(['2026-02-01', '2026-02-13']);
  expect(read(date, ['01/02/2026', '02/13/2026'])).toEqual(['2026-01-02', '2026-02-13']);
  for (const others of [[], ['13/02/2026', '02/13/2026']])
    expect(read(date, ['01/02/2026', ...others])[0]).toContain('the day could be first or second');
});

test.each([
  '2026-02-30',
  '4/3/26',
  '0001-01-01',
  'soon',
  '4 Marsh 2026',
  '2026-03-04 25:00',
  '2026-03-04 10:00+99:99',
  '46085',
])('%s is no date', (text) => {
  expect(read(dateTime, [text])[0]).toContain('is not a date');
});

test.each([
  '2026-03-04 21:30',
  '2026/3/4 下午9:30:00',
  'March 4, 2026, 9:30 PM',
  '2026-03-04T13:30:00.000Z',
  '2026-03-04T14:30+0100',
  { text: '21:30', date: '2026-03-04T21:30:00' },
])('%j is half past nine in the evening in Shanghai', (cell) => {
  expect(read(dateTime, [cell])).toEqual(['2026-03-04T13:30:00.000Z']);
});

test('a number’s point is told by its column, and a number cell is taken as it is stored', () => {
  expect(read(load, ['1,234', '2,5 t', '1.234'])).toEqual([1.234, 2.5, 1234]);
  expect(read(load, ['1,234', '2.5吨', '1.234'])).toEqual([1234, 2.5, 1.234]);
  expect(read(load, ['1,234'])).toEqual(['refused']);
  expect(
    read(load, [
      { text: '1,235', number: 1234.5 },
      { text: '12.5%', number: 0.125 },
      { text: '0.33', number: 1 / 3 },
    ]),
  ).toEqual([1234.5, 12.5, 0.33]);
});

test('a phone number that was written as a quantity keeps its digits, and two in one cell are refused', () => {
  expect(
    read({ kind: 'phone' }, ['13800138000.0', '13,800,138,000.00', '123456,654321', '123456\n654321']),
  ).toEqual(['13800138000', '13800138000', 'refused', expect.stringContaining('line break')]);
});
