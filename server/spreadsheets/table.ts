import { limits } from '#contract/limits';
import type { ImportResult, Mapping } from '#contract/sheets/import';
import { type Column, columnsOf } from './columns';
import { findHeader, type Header, headerAt } from './header';
import { type ColumnTarget, headingMatcher } from './headings';
import { eraseSecrets } from './secrets';
import { type Cell, type Sheet, textOf } from './sheet';
import { noHeader, tooManyRows, tooMuchInside, Unreadable } from './unreadable';

/** What to look for in a file. */
export interface Layout {
  targets: ColumnTarget[];
  /** The rows come with all their cells, for a caller who has yet to learn what the columns are. */
  keepsEveryColumn?: boolean;
  mostRows: number;
  /** The names of sheets that hold no list, such as a template's guide. */
  notLists: string[];
  /** Whoever sends one can be asked to choose a sheet. For anyone else, the one with known headings is taken. */
  mapping: Pick<Mapping, 'sheet' | 'headerRow' | 'columns'> | undefined;
}

export interface TableRow {
  number: number;
  /** One for each heading. */
  cells: Cell[];
  /** CSV: the cells that no heading stands above. They mean that the row's cells have slipped. */
  surplus?: string[];
}

export interface Table extends Pick<ImportResult, 'sheets' | 'sheet' | 'headerRow' | 'topRows'> {
  columns: Column[];
  /** Those with anything in a column that has a target. Each is JSON, which takes a fraction of the memory. */
  rows: string[];
}

export const rowIn = (json: string) => JSON.parse(json) as TableRow;

/** A workbook stores repeated text once, so a small one can stand for a huge table. */
const mostCharacters = { used: limits.uploadBytes, all: 4 * limits.uploadBytes };

interface Listed {
  sheet: Sheet;
  header: Header;
  lines: { number: number; cells: Cell[] }[];
}

function linesBelow({ rows }: Sheet, { at, headings, filled }: Header): Listed['lines'] {
  // Lists that were joined, or laid out for printing, repeat their header.
  const isHeader = (cells: Cell[]) =>
    cells.filter(Boolean).length >= Math.min(filled, 2) &&
    cells.every((cell, column) => !cell || cell === headings[column]);
  return rows.flatMap((cells, row) =>
    row > at && cells.some(Boolean) && !isHeader(cells) ? [{ number: row + 1, cells }] : [],
  );
}

function chooseSheet(lists: readonly Listed[], { mapping }: Layout) {
  if (mapping?.sheet !== undefined) {
    const name = mapping.sheet;
    const named = lists.find(({ sheet }) => sheet.name === name);
    if (named) return named;
    throw new Unreadable(
      {
        en: `The file has no sheet “${name.slice(0, 50)}” that holds data`,
        zh: `文件中没有含数据的工作表“${name.slice(0, 50)}”`,
      },
      'mapping',
    );
  }
  const narrowed = (all: readonly Listed[], keeps: (list: Listed) => boolean) =>
    all.some(keeps) ? all.filter(keeps) : all;
  const shown = narrowed(lists, ({ sheet }) => !sheet.hidden);
  const [only, another] = mapping ? shown : narrowed(shown, ({ header }) => header.named > 1);
  return another ? undefined : only;
}

function rowsOf({ sheet, lines }: Listed, width: number, used: readonly Column[]): TableRow[] {
  return lines.flatMap(({ number, cells: line }) => {
    const slip = sheet.delimited ? Math.max(0, line.findLastIndex(Boolean) + 1 - width) : 0;
    if (used.every(({ at }) => !line[at]) && slip === 0) return [];
    const cells = Array.from(
      { length: Math.min(width + slip, 2 * limits.importColumns) },
      (_, at) => line[at] ?? '',
    );
    const surplus = cells.splice(width).map(textOf);
    return [{ number, cells, ...(slip > 0 && { surplus }) }];
  });
}

function refuseExcess(
  rows: readonly TableRow[],
  columns: readonly Column[],
  { mostRows, keepsEveryColumn }: Layout,
) {
  if (rows.length > mostRows) throw tooManyRows(rows.length, mostRows);
  let [used, all] = [0, 0];
  for (const { at, target } of columns) {
    const characters = rows.reduce((sum, { cells }) => sum + textOf(cells[at]).length, 0);
    all += characters;
    if (target || keepsEveryColumn) used += characters;
  }
  if (used > mostCharacters.used || all > mostCharacters.all) throw new Unreadable(tooMuchInside);
}

/** The first cells of the rows that could be the header. */
const topRowsOf = ({ rows }: Sheet) =>
  rows.slice(0, limits.headerRows).flatMap((cells, at) => {
    const text = cells.filter(Boolean).slice(0, 4).map(textOf).join(', ').slice(0, 80);
    return text ? [{ row: at + 1, text }] : [];
  });

/** The list in a file. If it has several sheets and none is chosen, just their names. */
export function findTable(all: readonly Sheet[], layout: Layout): Table {
  const { targets, mapping, notLists } = layout;
  const matchesOf = headingMatcher(targets);
  const lists = all
    .filter(({ name }) => !notLists.includes(name))
    .map((sheet) => {
      const found = findHeader(sheet.rows, matchesOf);
      const given = (mapping?.sheet ?? sheet.name) === sheet.name && mapping?.headerRow;
      const header = given ? headerAt(sheet.rows, given - 1, matchesOf) : found;
      eraseSecrets(sheet, header, matchesOf);
      // Choosing the wrong row must not reveal them. A row that names hardly anything may be a record, though.
      if (given && found.named > 1) eraseSecrets(sheet, found, matchesOf);
      return { sheet, header, lines: linesBelow(sheet, header) };
    });
  const filled = lists.filter(({ lines }) => lines.length > 0);
  if (filled.length === 0) {
    throw new Unreadable(
      lists.some(({ header }) => header.named > 0 || mapping?.headerRow)
        ? { en: 'There are no rows below the header', zh: '表头下方没有数据' }
        : noHeader,
    );
  }

  const sheets = filled.map(({ sheet, lines }) => ({ name: sheet.name, rows: lines.length }));
  const list = chooseSheet(filled, layout);
  if (!list) return { sheets, sheet: null, headerRow: 0, topRows: [], columns: [], rows: [] };

  const { sheet, header, lines } = list;
  const widthOf = (cells: readonly Cell[]) => cells.findLastIndex(Boolean) + 1;
  // In a workbook, a column without a heading is still a column.
  const width = (sheet.delimited ? [] : lines).reduce(
    (most, { cells }) => Math.max(most, widthOf(cells)),
    widthOf(header.headings),
  );
  const columns = columnsOf(
    Array.from({ length: width }, (_, at) => header.headings[at] ?? ''),
    lines.map(({ cells }) => cells),
    targets,
    new Map(Object.entries(mapping?.columns ?? {})),
  );
  const used = columns.filter(({ target }) => layout.keepsEveryColumn || target !== null);
  const rows = rowsOf(list, width, used);
  refuseExcess(rows, columns, layout);
  return {
    sheets,
    sheet: sheet.name,
    headerRow: header.at + 1,
    topRows: topRowsOf(sheet),
    columns,
    rows: rows.map((row) => JSON.stringify(row)),
  };
}
