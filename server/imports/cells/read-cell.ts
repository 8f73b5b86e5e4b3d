import type { Field } from '#contract/fields/kinds';
import type { NumberField } from '#contract/fields/number';
import { isUnique } from '#contract/fields/values';
import type { Wording } from '#contract/language';
import { type Cell, textOf } from '../../spreadsheets/sheet';
import { dayOrderOf, readDate } from './read-date';

// From a cell to what would have been typed into the field's input. The field's own schema checks that afterwards.

/** What a cell stands for, or why that cannot be told. */
export type Meaning = { value: unknown } | { problem: Wording };

const formulaError = /^#(N\/A|REF!|VALUE!|NAME\?|DIV\/0!|NUM!|NULL!|SPILL!|CALC!)$/;
const scientific = /^\d([.,]\d+)?E\+\d+$/i;

/** It is matched or dialled letter for letter, so what a spreadsheet has made of it is not the same thing. */
const isExact = (field: Field) =>
  field.kind === 'phone' || isUnique(field) || (field.kind === 'text' && field.format !== undefined);

const placeholder = /^([-–—/]+|n\/a|none|null|暂?无)$/i;
const kindsWithPlaceholder = new Set<Field['kind']>(['phone', 'email', 'number', 'date', 'dateTime']);

/** People write a dash or 无 for a value that there is not. In a text or a choice, that may be the value. */
export const saysNothing = (field: Field, cell: Cell) =>
  cell === '' || (typeof cell === 'string' && kindsWithPlaceholder.has(field.kind) && placeholder.test(cell));

/** What a spreadsheet program has done to a cell, past undoing. */
export function damageOf(field: Field, cell: Cell): Wording | undefined {
  const { text, date, flaw } = typeof cell === 'string' ? { text: cell } : cell;
  if (formulaError.test(text))
    return { en: `The cell's formula failed with ${text}`, zh: `单元格的公式出错：${text}` };
  if (date && (isExact(field) || field.kind === 'number')) {
    return {
      en: 'The spreadsheet has made this a date. Format the cell as text and type it again',
      zh: '该单元格已被转换为日期，请设为文本格式后重新输入',
    };
  }
  if (field.kind === 'number' || !(flaw === 'rounded' || (isExact(field) && scientific.test(text))))
    return undefined;
  return {
    en: `The spreadsheet has rounded this number to ${text}. Format the cell as text and type it again`,
    zh: `该数字已被舍入为 ${text}，请将单元格设为文本格式后重新输入`,
  };
}

/** The stored number, unless it has more decimals than the field takes: then the one that is shown. */
function numberIn({ text, number = 0 }: Exclude<Cell, string>, { decimals = 6 }: NumberField) {
  const stored = Number((text.includes('%') ? number * 100 : number).toPrecision(15));
  const shownDecimals = /\.(\d+)/.exec(text)?.[1]?.length ?? 0;
  const fits = Number(stored.toFixed(decimals)) === stored;
  return fits ? stored : Number(stored.toFixed(Math.min(shownDecimals, 20)));
}

/** A cell's text. For a field that takes a date or a number, that of what the cell holds behind its format. */
export function textFor(field: Field | undefined, cell: Cell = '') {
  if (typeof cell === 'string') return cell;
  if (cell.date && field?.kind === 'date') return cell.date.slice(0, 10);
  if (cell.date && field?.kind === 'dateTime') return cell.date.replace('T', ' ');
  return cell.number !== undefined && field?.kind === 'number' ? String(numberIn(cell, field)) : cell.text;
}

/** Either a thousand or one. */
const threeDigitsAfter = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;

function numberReader({ unit }: NumberField, typed: readonly string[]) {
  const units = [unit?.en ?? [], unit?.zh ?? []].flat();
  const bare = (text: string) =>
    units.reduce((rest, one) => (rest.endsWith(one) ? rest.slice(0, -one.length).trim() : rest), text);
  // The column's other numbers tell which mark is its point.
  const points = new Set(typed.flatMap((text) => /([.,])(\d\d?|\d{4,})$/.exec(bare(text))?.[1] ?? []));
  const [point] = points.size === 1 ? points : [];

  return (cell: Cell, text: string): Meaning => {
    if (typeof cell !== 'string') return { value: Number(text) };
    const digits = bare(text);
    if (!point || !threeDigitsAfter.test(digits)) return { value: digits };
    return { value: Number(digits.replace(/[.,]/, digits.includes(point) ? '.' : '')) };
  };
}

/** A program that took a phone number for a quantity writes `13800138000.0` or `13,800,138,000`. */
const asDigits = (text: string) =>
  /^(\d+|\d{1,3}(,\d{3})+)(\.0+)?$/.test(text) ? text.replaceAll(/,|\.0+$/g, '') : text;

/** Returns the function that reads the cells of this `column`, for a field whose values are typed, not chosen. */
export function cellReader(field: Field, column: () => Cell[], zone: string): (cell: Cell) => Meaning {
  const typed = () => column().filter((cell) => typeof cell === 'string');
  if (field.kind === 'number') {
    const read = numberReader(field, typed());
    return (cell) => read(cell, textFor(field, cell));
  }
  if (field.kind === 'date' || field.kind === 'dateTime') {
    const order = dayOrderOf(typed());
    return (cell) => {
      const read = readDate(textFor(field, cell), order, zone);
      return 'problem' in read ? read : { value: field.kind === 'date' ? read.day : read.moment };
    };
  }
  return (cell) =>
    field.kind !== 'longText' && /[\t\r\n]/.test(textOf(cell))
      ? { problem: { en: 'Remove the line break or tab from this cell', zh: '请删除单元格中的换行或制表符' } }
      : { value: field.kind === 'phone' ? asDigits(textOf(cell)) : textOf(cell) };
}
