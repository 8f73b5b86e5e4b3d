import type { Reader } from '../fields/kind';
import { type Field, kindOf } from '../fields/kinds';
import { itemsOf } from '../fields/values';
import { say } from '../language';

/** Whom a spreadsheet is written for. Its times are those of `timeZone`, which their headings name. */
export type SheetReader = Reader & { timeZone: string };

/** A value as a spreadsheet holds it, in a form that an import reads back. */
export const cellOf = (field: Field, value: unknown, reader: SheetReader) =>
  itemsOf(value)
    .map((one) => {
      const kind = kindOf(field);
      return kind.toCell ? kind.toCell(one, field, reader) : kind.toText(one, field, reader);
    })
    .join(', ');

const widths: Partial<Record<Field['kind'], number>> = {
  longText: 40,
  email: 28,
  dateTime: 26,
  choice: 12,
  boolean: 10,
  number: 10,
  date: 12,
};

/** A field's column in a spreadsheet. Its width is in characters. */
export function columnOf(field: Field, { language, timeZone }: SheetReader) {
  const zone =
    field.kind === 'dateTime' ? say({ en: ` (${timeZone})`, zh: `（${timeZone}）` }, language) : '';
  return { heading: say(field.label, language) + zone, width: widths[field.kind] ?? 22 };
}
