import type { Conflict } from '#contract/codes';
import { pick } from './chain';
import { changedFields, type Entry, type Fields, isBinned, sameValue } from './entry';

export type Side = 'yours' | 'theirs';

/** The side chosen so far for each field of a conflict. */
export type Choices = Readonly<Partial<Record<string, Side>>>;

export const isDecided = ({ conflicts }: Conflict, choices: Choices) =>
  conflicts.every((field) => choices[field]);

/**
 * An edit restated after a conflict. The clashing fields are now based on the colleague's values, so a
 * third change to one of them would be a conflict again.
 */
export function rebase<Form extends Fields>(
  edit: { form: Form; base: Form },
  { current, conflicts, agreed = [] }: Conflict,
  choices: Choices,
) {
  const givingWay = conflicts.filter((field) => choices[field] === 'theirs');
  return {
    form: { ...edit.form, ...pick(current, givingWay) },
    base: { ...edit.base, ...pick(current, [...conflicts, ...agreed]) },
  };
}

/** Whether the record, now `row` or gone, has changed again in a way that bears on an entry's conflict, or is back from the bin. */
export function isOutdated(entry: Entry, row: Fields | undefined) {
  if (entry.parked?.kind !== 'conflict') return row !== undefined && isBinned(entry.parked);
  const { current } = entry.parked;
  // A deletion or a step rests on all that its author saw, and an edit only on what it changes.
  const fields = Object.keys(entry.action === 'delete' || entry.sets ? current : changedFields(entry));
  return !row || fields.some((field) => field in row && !sameValue(row[field], current[field]));
}
