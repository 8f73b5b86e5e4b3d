import { fold } from '#contract/fold';
import type { Wording } from '#contract/language';
import { limits } from '#contract/limits';
import { tooMuchInside, Unreadable } from './unreadable';

/** Text, or a workbook's cell that holds something else. Its `text` is then what its number format shows. */
export type Cell =
  | string
  | {
      text: string;
      /** As it is stored, for a number that is not a date. */
      number?: number;
      /** For a date or a time: yyyy-mm-ddThh:mm:ss, in no zone. */
      date?: string;
      /** `rounded`: it has more digits than a spreadsheet keeps, or is shown with an exponent. */
      flaw?: 'date' | 'rounded';
    };

export interface Sheet {
  name: string;
  /** From row 1, empty rows included. */
  rows: Cell[][];
  /** CSV: a cell that no heading stands above means that the row's cells have slipped. */
  delimited?: true;
  /** A workbook has it, but shows no tab for it. */
  hidden?: true;
}

/** What to look for in a file. */
export interface Layout<Field extends string = string> {
  headings: Record<Field, readonly string[]>;
  /** The header is the row that names this field and at least one other. */
  key: Field;
  noHeader: Wording;
}

export interface TableRow<Field extends string = string> {
  number: number;
  cells: Partial<Record<Field, Cell>>;
  slipped?: true;
}

export interface Table<Field extends string = string> {
  rows: TableRow<Field>[];
  ignoredColumns: string[];
}

export const textOf = (cell: Cell = '') => (typeof cell === 'string' ? cell : cell.text);

const headingKey = (text: string) =>
  fold(text).replaceAll(/\((required|optional|必填|选填)\)|[^\p{L}\p{N}]/gu, '');

function columnLetters(index: number): string {
  return (
    (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26))
  );
}

/** The first row that names the most fields, with the field of each of its columns. */
export function findHeader(rows: readonly Cell[][], { headings, key }: Layout) {
  const known = new Map(
    Object.entries(headings).flatMap(([field, names]) =>
      names.map((name) => [headingKey(name), field] as const),
    ),
  );
  return rows
    .slice(0, limits.headerRows)
    .map((cells, at) => {
      const fields = cells.map((cell) => known.get(headingKey(textOf(cell))));
      return { at, fields, texts: cells.map(textOf), named: new Set(fields.filter(Boolean)).size };
    })
    .filter(({ fields, named }) => named > 1 && fields.includes(key))
    .toSorted((a, b) => b.named - a.named)[0];
}

type Header = NonNullable<ReturnType<typeof findHeader>>;

function columnsOf({ fields, texts }: Header) {
  const columns = new Map<string, number>();
  for (const [at, field] of fields.entries()) {
    if (!field) continue;
    const earlier = columns.get(field);
    if (earlier !== undefined) {
      const [a, b] = [earlier, at].map((column) => `${columnLetters(column)} (${texts[column]})`);
      throw new Unreadable({
        en: `Columns ${a} and ${b} mean the same. Remove or rename one of them`,
        zh: `${a} 列与 ${b} 列含义相同，请删除或重命名其中一列`,
      });
    }
    columns.set(field, at);
  }
  return [...columns];
}

function rowsBelow(header: Header, sheet: Sheet) {
  const columns = columnsOf(header);
  const width = header.texts.findLastIndex(Boolean) + 1;
  const rows: TableRow[] = [];
  for (const [at, line] of sheet.rows.entries()) {
    if (at <= header.at || columns.every(([, column]) => !line[column])) continue;
    // Lists that were joined, or laid out for printing, repeat their header.
    if (columns.every(([, column]) => line[column] === header.texts[column])) continue;
    const cells = Object.fromEntries(columns.map(([field, column]) => [field, line[column] ?? '']));
    const slipped = sheet.delimited && line.slice(width).some(Boolean);
    rows.push({ number: at + 1, cells, ...(slipped && { slipped }) });
  }
  return rows;
}

export function tooManyRows(rows: number, orMore: '+' | '' = '') {
  const [count, limit] = [rows, limits.importRows].map((number) => number.toLocaleString('en'));
  return new Unreadable({
    en: `The file has ${count}${orMore} rows, and the limit is ${limit}. Split it into smaller files`,
    zh: `文件共有 ${count}${orMore} 行，超过了 ${limit} 行的上限，请拆分后再试`,
  });
}

function refuseExcess(rows: readonly TableRow[]) {
  if (rows.length > limits.importRows) throw tooManyRows(rows.length);
  // A workbook stores repeated text once, so a small one can stand for a huge table.
  let characters = 0;
  for (const { cells } of rows) for (const cell of Object.values(cells)) characters += textOf(cell).length;
  if (characters > limits.uploadBytes) throw new Unreadable(tooMuchInside);
}

/** The one list among the sheets. */
export function findTable(sheets: readonly Sheet[], layout: Layout): Table {
  const headed = sheets.flatMap((sheet) => {
    const header = findHeader(sheet.rows, layout);
    return header ? { name: sheet.name, header, rows: rowsBelow(header, sheet) } : [];
  });
  if (headed.length === 0) throw new Unreadable(layout.noHeader);

  const [list, another] = headed.filter(({ rows }) => rows.length > 0);
  if (!list) throw new Unreadable({ en: 'There are no rows below the header', zh: '表头下方没有数据' });
  if (another) {
    throw new Unreadable({
      en: `The sheets “${list.name}” and “${another.name}” both hold a list. Keep one sheet in each file`,
      zh: `工作表“${list.name}”和“${another.name}”都含有名单，请每个文件只保留一个`,
    });
  }
  refuseExcess(list.rows);
  const { fields, texts } = list.header;
  return { rows: list.rows, ignoredColumns: texts.filter((text, at) => text && !fields[at]) };
}
