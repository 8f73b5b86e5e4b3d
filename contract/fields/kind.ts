import type * as z from 'zod/mini';
import type { Feature } from '../features';
import type { Language, Text } from '../language';
import type { Resource } from '../sync';
import type { Attachments } from './attachments';

/** What a field of any kind may say. A description is plain data, so it can be stored and sent. */
export interface FieldBase {
  /** Its name in forms, rows and queries. Stored values go by it, so it never changes. */
  id: string;
  label: Text;
  /** Stands below its input. */
  help?: Text;
  required?: boolean;
  /** Whether it has a column in the list, as by default. `on request` leaves that to the Columns menu. */
  listed?: boolean | 'on request';
  /** Gives the list a filter by it, if its kind has one. */
  filtered?: boolean;
  /** Any field whose kind has an order can be sorted by, unless this is false. */
  sortable?: boolean;
  /** It is asked for, and required, only while another field has one of these values. */
  showIf?: { field: string; is: readonly (string | number | boolean)[] };
  /** Other servers of this API would drop its value, so it is offered only by a server with this feature. */
  feature?: Feature;
}

/** For the kinds whose field can hold a set of values. */
export interface Repeatable {
  multiple?: boolean;
  /** Two edits of a set merge by what each added and removed. With this they clash, as those of any other value do. */
  mergedWhole?: boolean;
}

/**
 * Whom a picker of people or departments offers: the user's own department with those below it, or all. A field
 * that says neither offers what is in the user's data scope.
 */
export type Among = 'department' | 'all';

/** What a value stands for: a record of a collection, by id, or an item of a dictionary. */
export type Target = { resource: Resource } | { dictionary: string };

/** Whom a value is put into words for. */
export interface Reader {
  language: Language;
  /** For dates and numbers, such as `en-GB`. */
  locale: string;
  /** Given where it is not the reader's own, and then named in the text. */
  timeZone?: string;
  nameOf(target: Target, id: string): string;
  /** The files of the row that is being read, if there is one. */
  files?: Attachments | undefined;
}

/** Who is filling in a new record, for defaults such as "me". */
export interface Author {
  /** An API key is nobody. */
  userId: string | undefined;
  deptId: string | null;
  now: Date;
}

/** Null is empty, and goes last in both directions. Texts compare by code point. */
export type SortKey = string | number | null;

/**
 * What a list's filter takes, and which rows it keeps.
 * - `equal`: one value.
 * - `below`: a department, which stands for itself and those below it.
 * - `days`: a first and a last day, both inclusive.
 * - `any`: several values, of which a row's set must hold one.
 */
export type FilterRule = 'equal' | 'below' | 'days' | 'any';

/** The type of a value's column. An `instant` is an ISO text in the API, and milliseconds in the database. */
export type Storage = 'text' | 'integer' | 'real' | 'flag' | 'instant' | 'json';

/**
 * All that the server and the console know of one kind of field. Both ask it, and neither restates it.
 * Its functions get one value that is there: `kinds.ts` deals with empty ones and with sets.
 */
export interface Kind<Field, Value> {
  /** Cleans and checks a value as it was typed or sent. */
  schema(field: Field): z.ZodMiniType<Value>;
  /** What the field holds while nothing is entered. */
  empty(field: Field): Value | null;
  /** What a default such as "me" stands for. Nothing for a default that is a plain value. */
  resolveDefault?(field: Field, author: Author): Value | null | undefined;
  storedAs(field: Field): Storage;
  /** The text in which keywords are looked for. */
  searchText?(this: void, value: Value): string;
  sortKey?(this: void, value: Value): SortKey;
  filter?: FilterRule;
  /** Its field holds a set without saying `multiple`. */
  isAlwaysSet?: true;
  /** Its values are the ids of files. */
  holdsFiles?: true;
  refersTo?(field: Field): Target | undefined;
  /** The value as a cell, a conflict and the log show it. */
  toText(value: Value, field: Field, reader: Reader): string;
  /** All the values of a field together, where a list of each one's text would say nothing. */
  setToText?(values: readonly Value[], reader: Reader): string;
  /** The value as a spreadsheet holds it, where an import could not read `toText` back. */
  toCell?(value: Value, field: Field, reader: Reader): string;
}
