import type { Values } from '#contract/fields/values';
import type { Wording } from '#contract/language';
import type { ImportResult, ImportRow } from '#contract/sheets/import';
import type { ListFiles } from '#contract/sheets/list-files';
import type { WriteCall } from '../http/route';
import type { Cell } from '../spreadsheets/sheet';
import type { Departments } from './departments';

/** A row's cells, by the id of what their columns fill. */
export type Cells = Partial<Record<string, Cell>>;

export interface Line {
  /** As a spreadsheet program numbers it. */
  number: number;
  /** As the file has them, with what `complete` has added. */
  cells: Cells;
  /** Why the row as a whole cannot be read as a record. */
  problem?: Wording | undefined;
}

export type StoredRow = Values & { id: string };

export type Errors = ImportRow['errors'];

/** The record that a row is about. */
export interface Match<Row> {
  /** The same for all rows that mean one record. Empty if the row names none. */
  key: string;
  /** Absent for a new record. */
  stored?: Row | undefined;
  /** What to call a new one, where that is not left to chance. */
  newId?: string;
  /** Why it cannot be told, or may not be touched. */
  problem?: Wording;
}

/** Saves the rows of one batch, by the rules of the list's form. In a dry run, whatever it writes is undone. */
interface Saver<Row> {
  /** Throws a refusal, or returns all that is wrong by field. Either way it leaves nothing behind. */
  put(form: Values, match: Match<Row>): Promise<Partial<Record<string, Wording | undefined>> | void>;
  /** For one that gathers rows, to write them at once. A dry run does without. */
  finish?(): Promise<void>;
}

/** What one import knows throughout. */
export interface Run {
  departments: Departments;
  /** The same whenever this user sends this file with these defaults. */
  fingerprint: string;
}

/** What is particular to importing one list. It is made anew for each call. */
export interface Importer<Row extends StoredRow = StoredRow> {
  /** By field, the headings that other systems use for it, the surest first. */
  headings?: Record<string, readonly string[]>;
  /** By field, values that show a column to be something else, whatever its heading. */
  foreignValues?: Record<string, readonly string[]>;
  /** Headings of the key, besides its label, with which a file counts as written for this product. */
  ownKeyHeadings?: readonly string[];
  /** What a column can be besides a field. `complete` puts it into its field. */
  parts?: { id: string; field: string; label: Wording; headings: readonly string[] }[];
  /** Fields that a new record must have, because the console's form asks for them, though the API does not. */
  alsoRequired?: readonly string[];
  /** Required fields that `defaults` or `complete` always fills, so that the template calls them optional. */
  fillsIn?: readonly string[];
  mostRows?: number;
  /** How many rows share a write, which all other writes wait for. */
  batchRows: number;
  /** Fills fields from parts, or from each other. */
  complete?(cells: Cells): Cells;
  /** For a new record, below the caller's defaults and above those of the fields. */
  defaults?(run: Run, cells: Cells): Values;
  /** The order in which to take the rows, if not the file's. */
  order?<L extends Line>(lines: readonly L[]): L[];
  /** Looks a batch's records up at once, and returns the function that tells which one a row means. */
  find(call: WriteCall, lines: readonly Line[], run: Run): Promise<(line: Line) => Match<Row>>;
  saver(call: WriteCall, run: Run): Saver<Row>;
  /** More for the answer. */
  result?(): Pick<ImportResult, 'newUsers'>;
}

/** An importer with the description of its list. */
export type Importing<Row extends StoredRow = StoredRow> = Importer<Row> & { files: ListFiles };
