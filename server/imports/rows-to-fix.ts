import type { FileFormat } from '#contract/files';
import { type Language, say, type Wording } from '#contract/language';
import { type ImportRow, ownNote, problemNote } from '#contract/sheets/import';
import type { ListFiles } from '#contract/sheets/list-files';
import type { Db } from '../db/schema';
import type { SignedInCall } from '../http/route';
import type { Column } from '../spreadsheets/columns';
import { textOf } from '../spreadsheets/sheet';
import { spreadsheet } from '../spreadsheets/spreadsheets';
import type { TableRow } from '../spreadsheets/table';
import { textFor } from './cells/read-cell';
import type { Errors, Importing } from './importer';
import { progressOf } from './progress';
import { reasonsOf } from './report';

// An import's bad rows, as a file to fix and import. It has the columns that the rows came with, so that the same
// mapping reads it, then any surplus cells, the required fields that it lacked, and two columns that explain.

const extraCell = { en: 'Extra cell', zh: '多出的单元格' };
const rowNote = { en: 'Row', zh: '原行号' };

const isHeaded = ({ heading, target }: Column, ...notes: Wording[]) =>
  !target && notes.some(({ en, zh }) => heading === en || heading === zh);

/** The cells of a row that belong to no column: in a file of rows to fix, also those that have not been moved back. */
export function surplusOf(columns: readonly Column[]) {
  const extra = columns.filter((column) => isHeaded(column, extraCell));
  return ({ cells, surplus }: TableRow) => {
    const left = extra.map(({ at }) => textOf(cells[at]));
    return left.some(Boolean) ? [...left, ...(surplus ?? [])] : surplus;
  };
}

interface RowToFix {
  row: number;
  cells: string[];
  surplus?: string[] | undefined;
  errors: Errors;
}

/** What is stored for each batch that has bad rows. */
interface Kept {
  headings: string[];
  /** The ids of the required fields that no column fills. */
  lacking: string[];
  rows: RowToFix[];
}

/** Returns the function that stores a batch's bad rows. */
export function rowKeeper({ files, alsoRequired = [] }: Importing, all: readonly Column[], importId: string) {
  const notes = [rowNote, problemNote];
  const columns = all.filter((column) => !isHeaded(column, extraCell, ...notes, ...notes.map(ownNote)));
  const fields = columns.map(({ target }) => files.imported.find(({ id }) => id === target));
  const lacking = files.imported
    .filter((field) => (field.required || alsoRequired.includes(field.id)) && !fields.includes(field))
    .map(({ id }) => id);
  const surplusIn = surplusOf(all);

  return async (db: Db, bad: readonly { source: TableRow; errors: Errors }[]) => {
    const rows = bad.map(({ source, errors }) => ({
      row: source.number,
      cells: columns.map(({ at }, place) => textFor(fields[place], source.cells[at])),
      surplus: surplusIn(source),
      errors,
    }));
    if (!rows[0]) return;
    const kept: Kept = { headings: columns.map(({ heading }) => heading), lacking, rows };
    await db
      .insertInto('userImportRejects')
      .values({ importId, firstRow: rows[0].row, rows: JSON.stringify(kept) })
      .execute();
  };
}

/** Release 2.0.0 stored a bare list of rows, with their cells by field. */
function keptIn(json: string, { imported }: ListFiles, language: Language): Kept {
  const stored = JSON.parse(json) as Kept | Pick<ImportRow, 'row' | 'values' | 'errors'>[];
  if (!Array.isArray(stored)) return stored;
  return {
    headings: imported.map(({ label }) => say(label, language)),
    lacking: [],
    rows: stored.map((row) => ({ ...row, cells: imported.map(({ id }) => row.values[id] ?? '') })),
  };
}

export async function rowsToFix(call: SignedInCall, files: ListFiles, id: string, format: FileFormat) {
  const { db, language } = call;
  await progressOf(call, id);
  const stored = await db.selectFrom('userImportRejects').select('rows').where('importId', '=', id).execute();
  const batches = stored.map(({ rows }) => keptIn(rows, files, language));
  const { headings, lacking } = batches[0] ?? keptIn('[]', files, language);
  const rows = batches.flatMap((batch) => batch.rows).toSorted((a, b) => a.row - b.row);

  const extras = rows.reduce((most, { surplus = [] }) => Math.max(most, surplus.length), 0);
  const added = [
    ...Array.from({ length: extras }, () => extraCell),
    ...files.imported.filter((field) => lacking.includes(field.id)).map(({ label }) => label),
  ].map((label) => say(label, language));
  const isField = ({ en, zh }: Wording) =>
    files.imported.some(({ label }) => label.en === en || label.zh === zh);
  const noted = (note: Wording) => say(isField(note) ? ownNote(note) : note, language);

  const name = say({ en: 'Rows-to-fix', zh: '待修正的行' }, language);
  return spreadsheet(name, format, {
    name,
    columns: [
      ...[...headings, ...added].map((heading) => ({ heading, width: 20 })),
      { heading: noted(rowNote), width: 8 },
      { heading: noted(problemNote), width: 80 },
    ],
    rows: rows.map(({ row, cells, surplus = [], errors }) => [
      ...cells,
      ...added.map((_, at) => surplus[at] ?? ''),
      String(row),
      reasonsOf(errors, files, language),
    ]),
  });
}
