import * as z from 'zod/mini';
import { problem } from '../problems';
import type { FieldBase, Kind } from './kind';

/** A day of the calendar, as yyyy-mm-dd. It is the same day in every time zone. */
export interface DateField extends FieldBase {
  kind: 'date';
  default?: 'now';
}

/** What a clock on the wall reads at that moment where this code runs, as yyyy-mm-ddThh:mm. */
export const wallClock = (moment: Date) =>
  new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

export const dateKind: Kind<DateField, string> = {
  schema: () => z.iso.date(problem('day')),
  empty: () => null,
  resolveDefault: (field, { now }) => field.default && wallClock(now).slice(0, 10),
  storedAs: () => 'text',
  sortKey: (day) => day,
  filter: 'days',
  toCell: (day) => day,
  toText: (day, _field, { locale }) =>
    new Date(day).toLocaleDateString(locale, { dateStyle: 'medium', timeZone: 'UTC' }),
};
