import Papa from 'papaparse';
import writeWorkbook from 'write-excel-file/node';
import type { FileFormat } from '#contract/files';
import { needsGuard } from './formula-guard';
import { type PackedRows, unpack } from './packed-rows';

export interface OutputSheet {
  name: string;
  /** The width is in characters. */
  columns: { heading: string; width: number }[];
  rows: PackedRows;
  /** Empty rows below, formatted so that what is typed into them stays text. */
  spareRows?: number;
}

const csvLines = (rows: string[][]) =>
  Buffer.from(`${Papa.unparse(rows, { quotes: true, escapeFormulae: needsGuard })}\r\n`);

function csvOf({ columns, rows }: OutputSheet) {
  const headings = csvLines([columns.map((column) => column.heading)]);
  // Without the byte-order mark, Excel takes the file for the system's legacy encoding.
  return Buffer.concat([Buffer.from('\uFEFF'), headings, ...rows.map((batch) => csvLines(unpack(batch)))]);
}

/** In a workbook `_x0041_` stands for "A", unless its own underscore is written that way. */
const escaped = (text: string) => text.replaceAll(/_(?=x[\dA-Fa-f]{4}_)/g, '_x005F_');

/**
 * Every cell holds text. The text format also keeps it so when it is edited, but doubles the cost of
 * writing it, so a cell that starts with a letter goes without.
 */
const textCell = (text: string) =>
  /^\p{L}/u.test(text) ? escaped(text) : { value: escaped(text), type: String, format: '@' };

/** A batch repeats most of its texts, and each is then held once. */
function cellsOf(batch: Uint8Array) {
  const made = new Map<string, ReturnType<typeof textCell>>();
  function cellOf(text: string) {
    const cell = made.get(text) ?? textCell(text);
    made.set(text, cell);
    return cell;
  }
  return unpack(batch).map((row) => row.map(cellOf));
}

const xlsxOf = (sheets: readonly OutputSheet[]) =>
  writeWorkbook(
    sheets.map(({ name, columns, rows, spareRows = 0 }) => ({
      sheet: name,
      columns: columns.map(({ width }) => ({ width })),
      stickyRowsCount: 1,
      data: [
        columns.map(({ heading }) => ({ value: heading, fontWeight: 'bold' as const })),
        ...rows.flatMap(cellsOf),
        ...Array.from({ length: spareRows }, () => columns.map(() => textCell(''))),
      ],
    })),
  ).toBuffer();

/** CSV has room for the first sheet only. */
export const writeSheets = async (format: FileFormat, sheets: [OutputSheet, ...OutputSheet[]]) =>
  format === 'csv' ? csvOf(sheets[0]) : xlsxOf(sheets);
