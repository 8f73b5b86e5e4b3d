import type { Cell, Sheet } from './sheet';
import {
  builtInPattern,
  general,
  type NumberFormat,
  numberFormat,
  shownIsoDate,
  shownNumber,
  shownText,
} from './shown-cells';
import { tooMuchInside, Unreadable } from './unreadable';
import { childOf, type Parts, partsOf, type XmlElement } from './xlsx-parts';

/** Of the rectangle from A1 to a sheet's last filled row and column. */
const cellsSpanned = 20_000_000;

/** What a sheet's cells refer to. */
interface Workbook {
  sharedTexts: string[];
  /** By the number of a cell's style. */
  formats: NumberFormat[];
  countsFrom1904: boolean;
}

/** `_x000D_` is how a workbook writes a character that XML cannot hold. */
const unescaped = (text: string) =>
  text.replaceAll(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16)));

/** Plain text is one `t`, and rich text has one in each run `r`. A phonetic guide is no part of it. */
const textIn = ({ name, text, children }: XmlElement): string =>
  name === 't' ? unescaped(text) : name === 'rPh' ? '' : children.map(textIn).join('');

/** `B3` is row 2 and column 1. */
function placeOf(reference: string) {
  const [, letters, digits] = /^([A-Z]{1,3})([1-9]\d*)$/.exec(reference) ?? [];
  if (!letters) throw new Error(`There is no cell ${reference}`);
  const column = Array.from(letters).reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { row: Number(digits) - 1, column };
}

function formatsIn(parts: Parts, path: string) {
  const own = new Map<string | undefined, string | undefined>();
  let ids: string[] = [];
  parts.read(path, {
    numFmts({ children }) {
      for (const { attributes } of children) own.set(attributes.numFmtId, attributes.formatCode);
    },
    cellXfs: ({ children }) => (ids = children.map(({ attributes }) => attributes.numFmtId ?? '0')),
  });
  return ids.map((id) => numberFormat(own.get(id) ?? builtInPattern(Number(id))));
}

function cellOf(cell: XmlElement, { sharedTexts, formats, countsFrom1904 }: Workbook): Cell {
  const { t: type = 'n', s: style = 0 } = cell.attributes;
  const format = formats[Number(style)] ?? general;
  const inline = childOf(cell, 'is');
  const value = childOf(cell, 'v')?.text;

  if (inline) return shownText(textIn(inline), format);
  if (value !== undefined && (type === 'str' || type === 'inlineStr'))
    return shownText(unescaped(value), format);
  // Scripts write formulas without working them out. Read as empty, such a cell would erase a value.
  if (!value?.trim()) return childOf(cell, 'f') ? '#N/A' : '';
  if (type === 'b') return /1|true/i.test(value) ? 'TRUE' : 'FALSE';
  if (type === 'd') return shownIsoDate(value.trim(), format);
  if (type === 'e' || !Number.isFinite(Number(value))) return shownText(value, general);
  if (type !== 's') return shownNumber(Number(value), format, countsFrom1904);
  const shared = sharedTexts[Number(value)];
  if (shared === undefined) throw new Error(`There is no shared text ${value}`);
  return shownText(shared, format);
}

function rowsIn(parts: Parts, path: string, workbook: Workbook) {
  const rows: Cell[][] = [];
  let width = 0;

  function put(row: number, column: number, cell: Cell) {
    if (cell === '') return;
    width = Math.max(width, column + 1);
    if (width * Math.max(rows.length, row + 1) > cellsSpanned) throw new Unreadable(tooMuchInside);
    while (rows.length <= row) rows.push([]);
    const cells = rows[row] ?? [];
    while (cells.length < column) cells.push('');
    cells[column] = cell;
  }

  // A row or a cell that does not say where it is follows the one before.
  let row = -1;
  parts.read(path, {
    row({ attributes, children }) {
      row = attributes.r ? placeOf(`A${attributes.r}`).row : row + 1;
      let column = -1;
      for (const cell of children.filter(({ name }) => name === 'c')) {
        ({ row, column } = cell.attributes.r ? placeOf(cell.attributes.r) : { row, column: column + 1 });
        put(row, column, cellOf(cell, workbook));
      }
    },
    // A cell merged down several rows, such as a department beside its people, belongs to each.
    mergeCell({ attributes: { ref = '' } }) {
      const [first = '', last = first] = ref.split(':');
      const { row: top, column } = placeOf(first);
      const bottom = Math.min(placeOf(last).row, rows.length - 1);
      for (let below = top + 1; below <= bottom; below++) put(below, column, rows[top]?.[column] ?? '');
    },
  });
  return rows;
}

function sheetsIn(parts: Parts): Sheet[] {
  const path = parts.linkedFrom().find(({ kind }) => kind === 'officeDocument')?.path ?? '';
  const links = parts.linkedFrom(path);
  const workbook: Workbook = { sharedTexts: [], formats: [], countsFrom1904: false };
  const tabs: XmlElement['attributes'][] = [];
  parts.read(path, {
    // Excel repeats this name in an extension, without the setting.
    workbookPr: ({ attributes }) => (workbook.countsFrom1904 ||= /1|true/.test(attributes.date1904 ?? '')),
    sheet: ({ attributes }) => tabs.push(attributes),
  });
  if (tabs.length === 0) throw new Error('There are no sheets');

  for (const link of links) {
    if (link.kind === 'styles') workbook.formats = formatsIn(parts, link.path);
    if (link.kind === 'sharedStrings')
      parts.read(link.path, { si: (text) => workbook.sharedTexts.push(textIn(text)) });
  }

  return tabs.flatMap(({ name = '', state = 'visible', ...others }) => {
    const id = Object.entries(others).find(([key]) => key.endsWith(':id'))?.[1];
    const link = links.find((one) => one.id === id);
    // A chart or a macro has a tab too.
    if (link?.kind !== 'worksheet') return [];
    const rows = rowsIn(parts, link.path, workbook);
    return state === 'visible' ? { name, rows } : { name, rows, hidden: true };
  });
}

/**
 * The sheets of a workbook, with each cell as it is shown. It reads the XML itself, since the libraries that know
 * number formats either misread some valid workbooks or hold far more than the cells.
 */
export async function readXlsx(bytes: Uint8Array): Promise<Sheet[]> {
  try {
    return sheetsIn(partsOf(bytes));
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    throw new Unreadable({
      en: 'The file is damaged, or is not an xlsx workbook. Save it again as xlsx or CSV',
      zh: '文件已损坏，或不是 xlsx 工作簿。请重新另存为 xlsx 或 CSV',
    });
  }
}
