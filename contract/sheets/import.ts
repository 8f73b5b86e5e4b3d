import * as z from 'zod/mini';
import { id } from '../fields';
import { encoding } from '../files';
import type { Wording } from '../language';
import { limits } from '../limits';
import { timeZone } from '../lists';

// What an import is told, and what it answers. docs/operator/import-export.md describes the steps.

const count = z.number();
const yesOrNo = z._default(z.stringbool(), false);

export const importQuery = z.object({
  /** Under which the progress and the bad rows can be asked for. */
  id: z.optional(z.uuid().check(z.toLowerCase())),
  /** Checks every row and saves none. */
  dryRun: yesOrNo,
  /** Lets a row change the record that has its key. Needs the permission to edit. */
  update: yesOrNo,
  /** Of a CSV file. */
  encoding,
  /** Of the times in a column whose heading names no zone. */
  tz: timeZone,
});
export type ImportQuery = z.output<typeof importQuery>;

/** The answer to a text that names nothing known, or several things. */
const answer = z.object({
  field: z.string(),
  text: z.string(),
  /** The value that it stands for, as the form sends it. For a set, one item or several. Null leaves it out. */
  to: z.optional(z.unknown()),
  /** In place of `to`: makes a department of that name or path below this one, where `0` is the top. */
  createUnder: z.optional(id),
});
export type Answer = z.output<typeof answer>;

/** How a file is to be read. Whatever it leaves unsaid is guessed. */
export const mapping = z.strictObject({
  sheet: z.optional(z.string()),
  /** As a spreadsheet program numbers it. */
  headerRow: z.optional(z.int().check(z.gte(1), z.lte(limits.headerRows))),
  /** By a column's `key`, the id of its target. Null leaves the column out. */
  columns: z.optional(z.record(z.string(), z.nullable(z.string()))),
  /** By field, for a new record whose row leaves it empty. Values are as the form sends them. */
  defaults: z.optional(z.record(z.string(), z.unknown())),
  values: z.optional(z.array(answer)),
});
export type Mapping = z.output<typeof mapping>;

const tally = { added: count, updated: count, unchanged: count, invalidCount: count };
export type Tally = Record<keyof typeof tally, number>;

const importRow = z.object({
  /** As a spreadsheet program numbers it. */
  row: count,
  outcome: z.enum(['added', 'updated', 'unchanged', 'rejected']),
  /** The name of its record, as far as it has one. */
  title: z.string(),
  /** By field, the cells as they were read. A field that the file lacks is absent. */
  values: z.record(z.string(), z.string()),
  /** What is saved, in words, with defaults and answers applied. A bad row has them if it only lacks `update`. */
  changes: z.array(z.object({ field: z.string(), before: z.string(), after: z.string() })),
  errors: z.array(z.object({ field: z.optional(z.string()), message: z.string() })),
});
export type ImportRow = z.output<typeof importRow>;

const column = z.object({
  /** Its heading; or, if that is empty or repeated, `#` and its letter. */
  key: z.string(),
  letter: z.string(),
  heading: z.string(),
  /** Its first few different values. */
  samples: z.array(z.string()),
  /** It holds passwords or the like, so it is never read and can fill nothing. */
  isSecret: z.optional(z.literal(true)),
  /** Null if it is left out. */
  target: z.nullable(z.string()),
  /** Why it cannot be left to a guess. Nothing is imported until the mapping names the column. */
  question: z.optional(z.string()),
});
export type ImportColumn = z.output<typeof column>;

/** What a column can fill: a field, or a part of one, such as a first name. */
const target = z.object({ id: z.string(), label: z.string(), field: z.string() });

const unknownValue = z.object({
  field: z.string(),
  text: z.string(),
  rows: count,
  /** Why it could not be read, were there no answer. */
  message: z.string(),
  /** Whether the mapping has an answer for it. */
  answered: z.boolean(),
  /** Whether `createUnder` is open to this caller for it. */
  canCreate: z.boolean(),
});
export type UnknownValue = z.output<typeof unknownValue>;

/** All that other servers of this API answer. */
const plainResult = z.object({
  code: z.string(),
  validCount: count,
  invalidCount: count,
  /** One for each bad row. */
  messageList: z.array(z.string()),
});
export type PlainImportResult = z.output<typeof plainResult>;

export const importResult = z.extend(plainResult, {
  id: z.string(),
  ...tally,
  /** The sheets that hold data, with their numbers of rows. A CSV file has one, without a name. */
  sheets: z.array(z.object({ name: z.string(), rows: count })),
  /** Null while there are several and none is chosen. There are then no columns. */
  sheet: z.nullable(z.string()),
  headerRow: count,
  /** The first rows of the sheet that hold anything, shortened, among which another header can be chosen. */
  topRows: z.array(z.object({ row: count, text: z.string() })),
  columns: z.array(column),
  targets: z.array(target),
  /**
   * Why no row was looked at: a sheet or a column needs a decision, or no column fills anything. Only a dry run that
   * was sent a mapping answers so. Any other call is refused with these words.
   */
  undecided: z.optional(z.string()),
  /** Headings of the columns that are left out. */
  ignoredColumns: z.array(z.string()),
  /** The most frequent first, and at most `limits.unknownValues`. */
  unknown: z.array(unknownValue),
  /** By field, how many new rows leave it empty though it is required. A default settles them. */
  missing: z.record(z.string(), count),
  /** By field, how many existing records it changes. */
  changedFields: z.record(z.string(), count),
  /** How many of the bad rows would be changes, if `update` were asked for. */
  needUpdate: count,
  /** The paths of the departments that `createUnder` makes. */
  newDepartments: z.array(z.string()),
  /** Every bad row, and the first good ones of each outcome and of each changed field, in the file's order. */
  rows: z.array(importRow),
  /** Only of an import of users. Empty after a dry run. */
  newUsers: z.optional(
    z.array(z.object({ id: z.string(), username: z.string(), nickname: z.string(), deptName: z.string() })),
  ),
});
export type ImportResult = z.output<typeof importResult>;

/** The last heading of a file of rows to fix, by which the console knows one. */
export const problemNote = { en: 'Problem', zh: '问题' };
/** The heading of such a note, for a list that has a field of its name. */
export const ownNote = ({ en, zh }: Wording) => ({ en: `Import: ${en}`, zh: `导入：${zh}` });

export const importProgress = z.object({
  /** A stopped import keeps the rows that it has counted. */
  state: z.enum(['running', 'finished', 'stopped']),
  /** Null until the file has been read. */
  total: z.nullable(count),
  ...tally,
});
export type ImportProgress = z.output<typeof importProgress>;
