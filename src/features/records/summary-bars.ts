import { optionOf, type Tone } from '#contract/fields/choice';
import type { Field } from '#contract/fields/kinds';
import { daysAfter, isByWeek, type Summary } from '#contract/records/summary';
import type { SearchValues } from '@/manage/view';
import { dayParamsOf } from '@/records/day-params';

export interface Bar {
  value: string;
  count: number;
  tone?: Tone | undefined;
}

/** A longer run of empty weeks is left out: it is likelier a mistyped year than a quiet spell. */
const mostEmptyWeeks = 8;

function weeksOf(groups: readonly Bar[]) {
  return groups.flatMap((week, at) => {
    const next = groups[at + 1]?.value ?? '';
    const following = Array.from({ length: mostEmptyWeeks + 1 }, (_, later) =>
      daysAfter(week.value, 7 * (later + 1)),
    );
    const empty = following.slice(0, Math.max(0, following.indexOf(next)));
    return [week, ...empty.map((value) => ({ value, count: 0 }))];
  });
}

/** The bars from the top down: weeks from the latest, options in their own order, and anything else by size. */
export function barsOf(field: Field, { groups }: Summary): Bar[] {
  if (isByWeek(field)) return weeksOf(groups).toReversed();
  if (field.kind !== 'choice' || !field.options) return groups.toSorted((a, b) => b.count - a.count);
  return field.options.flatMap(({ value, archived }) => {
    const count = groups.find((group) => group.value === String(value))?.count ?? 0;
    return archived && count === 0 ? [] : { value: String(value), count, tone: optionOf(field, value)?.tone };
  });
}

/** The filters that narrow a list at this address to the records of one bar. */
export function filtersOfBar(field: Field, { value }: Bar, address: SearchValues): SearchValues {
  if (!isByWeek(field)) return { [field.id]: value };
  const { from, to } = dayParamsOf(field);
  const sunday = daysAfter(value, 6);
  // The list may be filtered to a part of the week already.
  return {
    [from]: [address[from] ?? value, value].toSorted()[1],
    [to]: [address[to] ?? sunday, sunday].toSorted()[0],
  };
}
