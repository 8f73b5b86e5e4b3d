import type { Field } from '#contract/fields/kinds';
import { schemaOf } from '#contract/fields/schema';
import { limits } from '#contract/limits';
import { termKey } from '#contract/sheets/terms';
import type { SheetColumn } from '#contract/type-designer';
import { cellReader, damageOf, saysNothing } from '../../imports/cells/read-cell';
import { isNo, isYes } from '../../imports/cells/status-words';
import { type Cell, textOf } from '../../spreadsheets/sheet';

/** A text that is longer gets a box of several lines. */
const longestLine = 200;
const longestOption = 50;
/** A column with more different values is taken for text, though it can be made a choice. */
const mostGuessedOptions = 20;

const phoneHeading = /phone|mobile|\btel\b|\bfax\b|电话|電話|手机|手機|传真/i;
/** A leading zero or a sign is lost in a number, and so many digits are a code. */
const codeOfDigits = /^(0\d|\+|\d{11})/;
const timeOfDay = /(?!0?0:00(?!:\d?[1-9]))(?<![\d:])\d\d?:\d\d/;

/** Whether an import would take all these cells for a field of that kind. */
function allRead(kind: 'email' | 'phone' | 'number' | 'date', cells: Cell[]) {
  const field: Field = { id: 'column', kind, label: { en: '' } };
  const said = cells.filter((cell) => !saysNothing(field, cell));
  const [read, schema] = [cellReader(field, () => said, 'UTC'), schemaOf(field)];
  function isTaken(cell: Cell) {
    const meaning = read(cell);
    return !damageOf(field, cell) && 'value' in meaning && schema.safeParse(meaning.value).success;
  }
  return said.length > 0 && said.every(isTaken);
}

const hasTime = (cell: Cell) => timeOfDay.test(typeof cell === 'string' ? cell : (cell.date ?? ''));

/** What a column holds, going by all its cells. A guess never makes a row bad that a text would have taken. */
export function guessKind(heading: string, column: Cell[]): Pick<SheetColumn, 'kind' | 'longest' | 'values'> {
  const filled = column.filter((cell) => textOf(cell) !== '');
  const cells = [...new Map(filled.map((cell) => [JSON.stringify(cell), cell])).values()];
  const texts = cells.map(textOf);
  const longest = texts.reduce((most, text) => Math.max(most, text.length), 0);
  const different = [...new Map(texts.toReversed().map((text) => [termKey(text), text])).values()];
  const values = longest <= longestOption && different.length <= limits.optionsOfField ? different : [];

  function kind(): SheetColumn['kind'] {
    if (texts.length === 0) return 'text';
    if (longest > longestLine || texts.some((text) => /[\t\r\n]/.test(text))) return 'longText';
    if (texts.every((text) => (isYes(text) || isNo(text)) && !/\d/.test(text))) return 'boolean';
    if (phoneHeading.test(heading) && allRead('phone', cells)) return 'phone';
    if (!texts.some((text) => codeOfDigits.test(text) && !/[-/:]/.test(text)) && allRead('number', cells))
      return 'number';
    if (allRead('date', cells)) return cells.some(hasTime) ? 'dateTime' : 'date';
    if (allRead('email', cells)) return 'email';
    const repeats = values.length <= Math.min(mostGuessedOptions, filled.length / 2);
    return values.length > 0 && repeats ? 'choice' : 'text';
  }
  return { kind: kind(), longest, values: values.toSorted((a, b) => texts.indexOf(a) - texts.indexOf(b)) };
}
