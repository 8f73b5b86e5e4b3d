import type { Field } from '#contract/fields/kinds';
import { defaultOf, isEmpty, type Values } from '#contract/fields/values';
import { say } from '#contract/language';
import { fieldProblems, problems } from '#contract/problems';
import { cellOf, type SheetReader } from '#contract/sheets/cells';
import { cleanText } from '#contract/text/clean';
import { keepingUntouched } from '#contract/untouched';
import { formOf } from '../../db/merge';
import type { SignedInCall } from '../../http/route';
import { authorOf } from '../../records/forms';
import type { Cell } from '../../spreadsheets/sheet';
import type { Cells, Errors, Importing, Run } from '../importer';
import { damageOf, type Meaning, saysNothing, textFor } from './read-cell';

/** How the cells of one field's column are read. */
export interface FieldReading {
  field: Field;
  /** Has the zone of this column. */
  reader: SheetReader;
  read(cell: Cell, held: unknown): Meaning;
}

interface Options {
  importer: Importing;
  readings: readonly FieldReading[];
  /** The caller's, by field. */
  defaults: Values;
  run: Run;
}

export type ReadRow = { form: Values } | { errors: Errors; missing: string[] };

/** Returns the function that gives the form that a row asks for, or all that is wrong with its cells. */
export function rowReader(
  { actor, now, language }: SignedInCall,
  { importer, readings, defaults, run }: Options,
) {
  const { list, key } = importer.files;
  const author = authorOf({ actor, now });
  const ofFields = Object.fromEntries(list.fields.map((field) => [field.id, defaultOf(field, author)]));

  function meaningOf(reading: FieldReading, cell: Cell, stored: Values | undefined): Meaning {
    const { field, reader } = reading;
    if (saysNothing(field, cell)) return { value: undefined };
    const problem = damageOf(field, cell);
    if (problem) return { problem };
    const held = stored?.[field.id];
    // What an export would write is the stored value itself, even where it could mean more, or less exactly.
    const isAsStored = stored && cleanText(textFor(field, cell)) === cleanText(cellOf(field, held, reader));
    return isAsStored || (stored && field === key) ? { value: held } : reading.read(cell, held);
  }

  /** An empty cell keeps the stored value. */
  return (cells: Cells, stored: Values | undefined): ReadRow => {
    const values = stored
      ? formOf(list.form, stored)
      : { ...ofFields, ...importer.defaults?.(run, cells), ...defaults };
    const messages: Partial<Record<string, string>> = {};
    for (const reading of readings) {
      const { id } = reading.field;
      const meaning = meaningOf(reading, cells[id] ?? '', stored);
      if ('problem' in meaning) messages[id] = say(meaning.problem, language);
      else if (meaning.value !== undefined) values[id] = meaning.value;
    }
    const required = say(problems.required, language);
    if (!stored)
      for (const id of importer.alsoRequired ?? []) if (isEmpty(values[id])) messages[id] ??= required;

    const form = stored ? keepingUntouched(list.checkedForm, stored, values) : list.checkedForm;
    const parsed = form.safeParse(values, { reportInput: true });
    if (parsed.success && Object.keys(messages).length === 0) return { form: parsed.data };
    const all = { ...fieldProblems(parsed.error?.issues ?? [], language), ...messages };
    const errors = readings.flatMap(({ field: { id } }) => (all[id] ? { field: id, message: all[id] } : []));
    // No cell can fill these, such as photos that are required.
    const unfilled = list.fields.filter((field) => all[field.id] && !importer.files.imported.includes(field));
    return {
      errors: [
        ...errors,
        ...unfilled.map(({ id, label }) => ({ message: `${say(label, language)}: ${all[id]}` })),
      ],
      missing: errors.filter(({ message }) => !stored && message === required).map(({ field }) => field),
    };
  };
}
