import { type Language, say } from '#contract/language';
import { limits } from '#contract/limits';
import type { ImportRow, Tally } from '#contract/sheets/import';
import type { ListFiles } from '#contract/sheets/list-files';
import { sameValue } from '../db/merge';
import { textOf } from '../spreadsheets/sheet';
import type { Step } from './batch';
import { textFor } from './cells/read-cell';
import type { Errors } from './importer';
import type { Reading } from './reading';

/** After the import itself, whose answer is kept as a receipt, enough to see that the file was read as meant. */
const rowsInResult = 100;

export const emptyTally: Tally = { added: 0, updated: 0, unchanged: 0, invalidCount: 0 };

/** A row's errors as one text. */
export function reasonsOf(errors: Errors, { exported }: ListFiles, language: Language) {
  const named = errors.map(({ field, message }) => {
    const label = exported.find(({ id }) => id === field)?.label;
    return label ? say(label, language) + say({ en: ': ', zh: '：' }, language) + message : message;
  });
  return named.join(say({ en: '; ', zh: '；' }, language));
}

function countIn(counts: Record<string, number>, fields: readonly string[]) {
  for (const field of fields) counts[field] = (counts[field] ?? 0) + 1;
}

/** Gathers an import's answer, batch by batch. */
export function createReport(files: ListFiles, reading: Reading, language: Language, dryRun: boolean) {
  const listed = dryRun ? limits.previewRows : rowsInResult;
  const tally = { ...emptyTally };
  const missing: Record<string, number> = {};
  const changedFields: Record<string, number> = {};
  const rows: ImportRow[] = [];
  let needUpdate = 0;

  function rowOf({ line: { number, cells }, outcome, errors, form, stored }: Step): ImportRow {
    const { titleField } = files.list;
    const read = files.imported.filter(({ id }) => cells[id] !== undefined);
    return {
      row: number,
      outcome,
      title: ((form ?? stored)?.[titleField] as string | undefined) ?? textOf(cells[titleField]),
      values: Object.fromEntries(read.map((field) => [field.id, textFor(field, cells[field.id])])),
      changes: form ? reading.changesOf(form, stored) : [],
      errors,
    };
  }

  /** Counts a row, and tells whether to list it. One rare change is listed however many others come before it. */
  function count({ outcome, form, stored, missing: lacking = [] }: Step) {
    if (outcome === 'rejected') {
      tally.invalidCount++;
      countIn(missing, lacking);
      if (form) needUpdate++;
      return true;
    }
    tally[outcome]++;
    if (!form || !stored) return tally[outcome] <= listed;
    const changed = Object.keys(form).filter((id) => !sameValue(form[id], stored[id]));
    countIn(changedFields, changed);
    return changed.some((id) => Number(changedFields[id]) <= listed);
  }

  return {
    tally,
    add(steps: readonly Step[]) {
      for (const step of steps) if (count(step)) rows.push(rowOf(step));
    },
    result() {
      rows.sort((a, b) => a.row - b.row);
      const messageList = rows
        .filter(({ outcome }) => outcome === 'rejected')
        .map(
          ({ row, errors }) =>
            say({ en: `Row ${row}. `, zh: `第 ${row} 行，` }, language) + reasonsOf(errors, files, language),
        );
      const validCount = tally.added + tally.updated + tally.unchanged;
      return { ...tally, validCount, messageList, rows, missing, changedFields, needUpdate };
    },
  };
}
