import * as z from 'zod/mini';
import { problem } from '../problems';
import type { FieldBase, Kind } from './kind';

/** A moment, as an ISO instant. Each reader sees it in their own time zone. */
export interface DateTimeField extends FieldBase {
  kind: 'dateTime';
  default?: 'now';
}

/** Takes any offset and gives UTC, so that one moment has one spelling. */
const instant = z.pipe(
  z.pipe(
    z.iso.datetime({ offset: true, ...problem('instant') }),
    z.transform((typed) => new Date(typed).toISOString()),
  ),
  z.iso.datetime(problem('instant')),
);

export const dateTimeKind: Kind<DateTimeField, string> = {
  schema: () => instant,
  empty: () => null,
  resolveDefault: (field, { now }) => field.default && now.toISOString(),
  storedAs: () => 'instant',
  sortKey: Date.parse,
  filter: 'days',
  toText(value, _field, { locale, timeZone }) {
    const shown = new Date(value).toLocaleString(locale, {
      dateStyle: 'medium',
      timeStyle: 'short',
      timeZone,
    });
    return timeZone ? `${shown} ${timeZone}` : shown;
  },
};
