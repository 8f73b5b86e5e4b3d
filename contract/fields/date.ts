import * as z from 'zod/mini';
import { problem } from '../problem';
import type { FieldBase, Kind } from './kind';

/** A day of the calendar, as yyyy-mm-dd. It is the same day in every time zone. */
export interface DateField extends FieldBase {
  kind: 'date';
  default?: 'now';
}

/** What a clock on the wall reads at that moment where this code runs, as yyyy-mm-ddThh:mm. */
export const wallClock = (moment: Date) =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

const formats = new Map<string, Intl.DateTimeFormat>();

/** Making a format costs far more than using it, and a list has a date in every row. */
export function dateFormat(locale: string, options: Intl.DateTimeFormatOptions) {
  // A zone's name may come in any case.
  const key = JSON.stringify([locale, options]).toLowerCase();
  const format = formats.get(key) ?? new Intl.DateTimeFormat(locale, options);
  formats.set(key, format);
  return format;
}

export const dateKind: Kind<DateField, string> = {
  schema: () => z.iso.date(problem('day')),
  empty: () => null,
  resolveDefault: (field, { now }) => field.default && wallClock(now).slice(0, 10),
  storedAs: () => 'text',
  sortKey: (day) => day,
  filter: 'days',
  toCell: (day) => day,
  toText: (day, _field, { locale }) =>
    dateFormat(locale, { dateStyle: 'medium', timeZone: 'UTC' }).format(new Date(day)),
};
