import { isEmpty, type Values } from '#contract/fields/values';

/** What an export's query has besides its filters. */
const notFilters = new Set(['format', 'tz', 'field', 'direction']);

/** In an entry's changes, this comes before the name of each filter. No field's id has a dot. */
export const filterPrefix = 'filter.';

/** What the log keeps of an export, as the `after` of its entry. The filters are worded when it is read. */
export const loggedExport = (rows: number, format: string, query: Values) => ({
  rows,
  format,
  ...Object.fromEntries(
    Object.entries(query)
      .filter(([name, value]) => !notFilters.has(name) && ![value].flat().every(isEmpty))
      .map(([name, value]) => [filterPrefix + name, value]),
  ),
});
