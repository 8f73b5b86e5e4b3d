import { wallTime } from '../fields/date-time';
import type { Values } from '../fields/values';
import { say } from '../language';
import { cellOf, columnOf, type SheetReader } from './cells';
import type { ListFiles } from './list-files';

// What an export holds, whether the server writes it or a device.

export const exportedSheet = ({ list, exported }: ListFiles, reader: SheetReader) => ({
  name: say(list.name, reader.language),
  columns: exported.map((field) => ({ ...columnOf(field, reader), isNumeric: field.kind === 'number' })),
});

export const exportedRow = ({ exported }: ListFiles, row: Values, reader: SheetReader) =>
  exported.map((field) => cellOf(field, row[field.id], reader));

/** A file's name without its extension, such as `Users-2026-01-31`. */
export const datedTitle = (name: string, now: number, timeZone: string | undefined) =>
  `${name}-${wallTime(now, timeZone).slice(0, 10)}`;
