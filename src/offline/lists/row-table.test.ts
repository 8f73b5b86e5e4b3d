import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromTable, toTable } from './row-table';

const stored = (rows) => JSON.stringify(toTable(rows));

test('rows come back from a table as they would from their own JSON', () => {
  const value = fc.oneof(
    fc.constantFrom(undefined, null, 'null', [], '[]', 1, '1'),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const row = fc.array(fc.tuple(fc.constantFrom('id', 'name', 'length', '__proto__'), value), {
    maxLength: 4,
  });
  fc.assert(
    fc.property(fc.array(row.map(Object.fromEntries)), (rows) => {
      expect(JSON.stringify(fromTable(JSON.parse(stored(rows))))).toBe(JSON.stringify(rows));
    }),
  );
});

test('a table says a field name and a repeated value once, however many rows have them', () => {
  const rows = Array.from({ length: 50 }, (_, id) => ({ id, roles: [id % 2 ? 'driver' : 'fitter'] }));
  expect(stored(rows).match(/driver|fitter/g)).toEqual(['fitter', 'driver']);
  expect(stored(rows).match(/roles/g)).toEqual(stored(rows.slice(0, 1)).match(/roles/g));
});
