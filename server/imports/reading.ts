import * as z from 'zod/mini';
import type { Field } from '#contract/fields/kinds';
import { itemsOf, refersToRecords, targetOf, textOf as inWords, type Values } from '#contract/fields/values';
import { timeZone } from '#contract/lists';
import type { SheetReader } from '#contract/sheets/cells';
import type { Answer, ImportRow } from '#contract/sheets/import';
import type { Terms } from '#contract/sheets/terms';
import { sameValue } from '../db/merge';
import { loadVocabulary } from '../exports/vocabulary';
import type { SignedInCall, WriteCall } from '../http/route';
import { namesIn } from '../record-types/names';
import type { Column } from '../spreadsheets/columns';
import { type Cell, textOf } from '../spreadsheets/sheet';
import { choicesOf } from './cells/choices';
import { lookUp } from './cells/look-up';
import { cellReader } from './cells/read-cell';
import { readChoice } from './cells/read-choice';
import { type FieldReading, rowReader } from './cells/read-row';
import { unknownValues } from './cells/unknown-values';
import type { Importing, Line, Run } from './importer';

interface Options {
  importer: Importing;
  run: Run;
  columns: readonly Column[];
  cellsOf: (field: string) => Cell[];
  defaults: Values;
  answers: readonly Answer[];
  tz: string | undefined;
}

export type Reading = Awaited<ReturnType<typeof startReading>>;

/** An export names the zone of its times in their heading. */
const zoneIn = (heading = '') => z.safeParse(timeZone, /[(（]([\w/+:-]+)[)）]$/.exec(heading)?.[1]).data;

/** All that turns the cells of one file into forms, and forms back into words. */
export async function startReading(call: SignedInCall, options: Options) {
  const { importer, run, columns, cellsOf, defaults, answers, tz = 'UTC' } = options;
  const { db, language } = call;
  const { list, imported } = importer.files;
  const { departments } = run;
  const vocabulary = await loadVocabulary(db, imported);
  const unknown = unknownValues(answers, departments, language);

  /** Those that name users or a team's records, which are looked up batch by batch. */
  const lookedUpFields = imported.filter((field) => {
    const target = targetOf(field);
    return refersToRecords(field) && target && !vocabulary.termsOf(target);
  });
  const lookedUp = new Map<string, Terms>();
  const names = new Map<string, string>();

  function readerIn(zone: string): SheetReader {
    const reader = vocabulary.readerFor(language, zone, (id) => names.get(id));
    return {
      ...reader,
      nameOf: (target, id) =>
        departments.isPlanned(id) ? departments.pathOf(id) : reader.nameOf(target, id),
    };
  }
  const viewer = readerIn(tz);

  function readingOf(field: Field): FieldReading {
    const heading = columns.find(({ target }) => target === field.id)?.heading;
    const reader = readerIn((field.kind === 'dateTime' && zoneIn(heading)) || tz);
    const choices = choicesOf(field, { resource: list.resource, vocabulary, departments, lookedUp });
    const ask = unknown.askerFor(field);
    return {
      field,
      reader,
      read: choices
        ? (cell, held) => readChoice(field, textOf(cell), choices, held, ask)
        : cellReader(field, () => cellsOf(field.id), reader.timeZone),
    };
  }

  return {
    readRow: rowReader(call, { importer, readings: imported.map(readingOf), defaults, run }),
    unknown: unknown.list,

    /** Looks up the users and records that a batch names. */
    async prepare(part: WriteCall, batch: readonly Line[]) {
      for (const field of lookedUpFields) {
        const texts = batch.flatMap(({ cells }) => textOf(cells[field.id]) || []);
        lookedUp.set(field.id, await lookUp(part, field, texts));
      }
    },

    /** Finds out what the users and records in these forms are called. Only for forms that the caller may see. */
    async learnNames(part: WriteCall, forms: readonly Values[]) {
      const isNamed = (form: Values) =>
        lookedUpFields.every(({ id }) => itemsOf(form[id]).every((one) => names.has(String(one))));
      const unnamed = forms.filter((form) => !isNamed(form));
      for (const [id, name] of await namesIn(part, lookedUpFields, unnamed)) names.set(id, name);
    },

    /** Field by field, in words. For a new record, all that it is given. */
    changesOf: (form: Values, stored: Values = {}): ImportRow['changes'] =>
      imported
        .filter(({ id }) => !sameValue(itemsOf(form[id]), itemsOf(stored[id])))
        .map((field) => ({
          field: field.id,
          before: inWords(field, stored[field.id], viewer),
          after: inWords(field, form[field.id], viewer),
        })),
  };
}
