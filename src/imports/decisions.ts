import type { Field } from '#contract/fields/kinds';
import { schemaOf } from '#contract/fields/schema';
import { isEmpty, type Values } from '#contract/fields/values';
import { type Answer, type ImportResult, type Mapping, ownNote, problemNote } from '#contract/sheets/import';
import { termKey } from '#contract/sheets/terms';

/** What the user has said about a file. The server guesses the rest. Values are as their inputs hold them. */
export interface Decisions {
  /** By a column's key, its target. Null leaves it out. */
  columns: Record<string, string | null>;
  defaults: Values;
  /** One with an empty `to` is still being filled in. */
  values: Answer[];
}

type Layout = Pick<ImportResult, 'columns' | 'targets'>;

export const isAnswered = ({ to, createUnder }: Answer) =>
  createUnder !== undefined || to === null || !isEmpty(to);

/** The same for an answer and for every spelling of the unknown text that it answers. */
export const subjectOf = ({ field, text }: Pick<Answer, 'field' | 'text'>) => `${field} ${termKey(text)}`;

/** Checks an input's value as the form would. */
export const checkValue = (field: Field, value: unknown) =>
  schemaOf(field).safeParse(value, { reportInput: true });

/** The decisions as the server takes them, without what is empty. Nothing while an input holds a wrong value. */
export function mappingOf({ columns, defaults, values }: Decisions, fields: readonly Field[]) {
  let isValid = true;
  function clean(id: string, value: unknown) {
    const field = fields.find((one) => one.id === id);
    const checked = field && checkValue(field, value);
    isValid &&= Boolean(checked?.success);
    return checked?.data;
  }
  const filled = Object.entries(defaults).filter(([, value]) => !isEmpty(value));
  const mapping = {
    columns,
    defaults: Object.fromEntries(filled.map(([id, value]) => [id, clean(id, value)])),
    values: values
      .filter(isAnswered)
      .map((answer) => (isEmpty(answer.to) ? answer : { ...answer, to: clean(answer.field, answer.to) })),
  } satisfies Mapping;
  return isValid ? mapping : undefined;
}

/** What a column fills: null if nothing, and undefined while the server's question about it is open. */
export function targetOf(column: ImportResult['columns'][number], chosen: Decisions['columns']) {
  if (Object.hasOwn(chosen, column.key)) return chosen[column.key];
  return column.question ? undefined : column.target;
}

/** Gives a column a target. Any other that had it is left out. */
export function withTarget(
  chosen: Decisions['columns'],
  { columns }: Layout,
  key: string,
  id: string | null,
) {
  const displaced = columns.filter((column) => id !== null && targetOf(column, chosen) === id);
  return { ...chosen, ...Object.fromEntries(displaced.map((column) => [column.key, null])), [key]: id };
}

/** Those that can be sent with this file: the server refuses a column or a target that it does not have. */
export const fitting = (chosen: Decisions['columns'], { columns, targets }: Layout) =>
  Object.fromEntries(
    Object.entries(chosen).filter(
      ([key, id]) =>
        columns.some((column) => column.key === key) && (id === null || targets.some((one) => one.id === id)),
    ),
  );

/** A column without a heading of its own is known by its letter, which means another column once the order differs. */
export const carriedOver = (chosen: Decisions['columns'], from: readonly string[], to: readonly string[]) =>
  from.every((heading, at) => to[at] === heading)
    ? chosen
    : Object.fromEntries(Object.entries(chosen).filter(([key]) => from.includes(key)));

export const headingsOf = ({ columns }: Layout) => columns.map(({ heading }) => heading).filter(Boolean);

const isProblemNote = (heading: string) =>
  [problemNote, ownNote(problemNote)].some(({ en, zh }) => heading === en || heading === zh);

/** Whether a file has the headings of an earlier one. A file of rows to fix has more besides. */
export const hasHeadings = (file: readonly string[], earlier: readonly string[]) =>
  earlier.every((heading) => file.includes(heading)) &&
  (file.length === earlier.length || file.some(isProblemNote));
