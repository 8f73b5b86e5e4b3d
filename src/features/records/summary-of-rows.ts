import type { Field } from '#contract/fields/kinds';
import { emptyOf, itemsOf, type Values } from '#contract/fields/values';
import { quarterMs, summarise } from '#contract/records/summary';

/** What the server would answer, worked out from the rows on the device that match the query. */
export function summaryOfRows(field: Field, rows: readonly Values[], query: Values) {
  const counts = new Map<string, number>();
  let without = 0;
  for (const row of rows) {
    // A row that was stored before the field was added lacks it.
    const values = itemsOf(row[field.id] ?? emptyOf(field)).map(String);
    if (values.length === 0) without++;
    for (const value of values) {
      const counted = field.kind === 'dateTime' ? String(Math.floor(Date.parse(value) / quarterMs)) : value;
      counts.set(counted, (counts.get(counted) ?? 0) + 1);
    }
  }
  return summarise(field, { total: rows.length, without, counts }, query);
}
