import * as z from 'zod/mini';
import { problem } from '../problem';
import { dateFormat } from './date';
import type { FieldBase, Kind } from './kind';

/** A moment, as an ISO instant. Each reader sees it in their own time zone. */
export interface DateTimeField extends FieldBase {
  kind: 'dateTime';
  default?: 'now';
}

/** Takes any offset and gives UTC, so that one moment has one spelling. Its year has four digits in every zone. */
const instant = z.pipe(
  z.iso.datetime({ offset: true, ...problem('instant') }),
  z.pipe(
    z.transform((typed: string) => new Date(typed).toISOString()),
    z.string().check(z.refine((utc) => utc > '1001' && utc < '9999', problem('year'))),
  ),
);

/** `2026-01-31 09:30:00`, as the clocks of that zone showed it. That is how Swedish writes it. */
export const wallTime = (moment: number | string, timeZone = 'UTC') =>
  dateFormat('sv', { dateStyle: 'short', timeStyle: 'medium', timeZone }).format(new Date(moment));

export const dateTimeKind: Kind<DateTimeField, string> = {
  schema: () => instant,
  empty: () => null,
  resolveDefault: (field, { now }) => field.default && now.toISOString(),
  storedAs: () => 'instant',
  sortKey: Date.parse,
  filter: 'days',
  toCell: (value, _field, { timeZone }) => wallTime(value, timeZone),
  toText(value, _field, { locale, timeZone }) {
    const shown = dateFormat(locale, { dateStyle: 'medium', timeStyle: 'short', timeZone }).format(
      new Date(value),
    );
    return timeZone ? `${shown} ${timeZone}` : shown;
  },
};
