import type { Wording } from '#contract/language';
import type { Column } from '../spreadsheets/columns';
import { type ColumnTarget, headingMatcher } from '../spreadsheets/headings';
import { textOf } from '../spreadsheets/sheet';
import { rowIn, type Table, type TableRow } from '../spreadsheets/table';

// A template starts with rows that explain it, and a report ends with a total. Such a row is listed as a bad one and
// not just left out, so that a real record that looks like one is not lost unseen.

const explainingRows = 3;

const example = /^(example|示例|例如?) ?[:：]/i;
const instruction = /^[(（[]?((required|optional|mandatory)\b|非?必填|选填)/i;
const total = /^((grand |sub-?)?totals?|[合总小共]\s*计)[\s:：]*(?=\d|$)/i;
const amount = /^共?[\d\s.,]+[人个名条]?$/;

const reasons = {
  explains: {
    en: 'This row seems to explain the columns, so it is not imported. If it is a record, move it further down',
    zh: '该行看起来是填写说明或示例，未导入。如果它是数据，请把它移到后面',
  },
  total: {
    en: 'This row seems to be a total, so it is not imported. If it is a record, move it further up',
    zh: '该行看起来是合计，未导入。如果它是数据，请把它移到前面',
  },
};

const textsOf = ({ cells }: TableRow) => cells.flatMap((cell) => textOf(cell).slice(0, 200) || []);

/** By their numbers, the rows that hold no record, each with the reason to give. */
export function notRecords(
  rows: Table['rows'],
  columns: readonly Column[],
  targets: readonly ColumnTarget[],
) {
  const matchesOf = headingMatcher(targets);
  const used = columns.filter(({ target }) => target);

  function explains(row: TableRow) {
    const filled = used.flatMap(({ at, target }) => {
      const text = textOf(row.cells[at]).slice(0, 200);
      return text ? { text, isHeading: matchesOf(text).some((match) => match.target === target) } : [];
    });
    if (example.test(textsOf(row)[0] ?? '')) return true;
    const explaining = filled.filter(({ text, isHeading }) => isHeading || instruction.test(text));
    return explaining.length > 1 && explaining.length === filled.length;
  }

  const found = new Map<number, Wording>();
  for (const row of rows.slice(0, explainingRows).map(rowIn))
    if (explains(row)) found.set(row.number, reasons.explains);
  const [last] = rows.slice(-1).map(rowIn);
  const [first = '', ...others] = last ? textsOf(last) : [];
  if (last && rows.length > 1 && total.test(first) && others.every((text) => amount.test(text)))
    found.set(last.number, reasons.total);
  return found;
}
