import { type Language, say } from '#contract/language';
import type { ImportResult, ImportRow, Tally } from '#contract/user-files';
import { textOf } from '../../files/table';
import { columns } from './columns';
import type { Step } from './plan';

/** Enough to see that the file is read as meant. */
const goodRowsShown = 100;

export const emptyTally: Tally = { added: 0, updated: 0, unchanged: 0, invalidCount: 0 };

export const importRowOf = (step: Step): ImportRow => ({
  row: step.row.number,
  outcome: step.outcome,
  values: Object.fromEntries(Object.entries(step.row.cells).map(([field, cell]) => [field, textOf(cell)])),
  errors: step.outcome === 'rejected' ? step.errors : [],
});

export const reasonsOf = ({ errors }: ImportRow, language: Language) =>
  errors
    .map(({ field, message }) =>
      field
        ? say({ en: `${columns[field].en}: `, zh: `${columns[field].zh}：` }, language) + message
        : message,
    )
    .join(say({ en: '; ', zh: '；' }, language));

/** Gathers an import's answer, batch by batch. */
export function createReport(language: Language) {
  const tally = { ...emptyTally };
  const rows: ImportRow[] = [];
  const validCount = () => tally.added + tally.updated + tally.unchanged;

  return {
    tally,
    add(steps: readonly Step[]) {
      for (const step of steps) {
        if (step.outcome === 'rejected' || validCount() < goodRowsShown) rows.push(importRowOf(step));
        tally[step.outcome === 'rejected' ? 'invalidCount' : step.outcome]++;
      }
    },
    result: (): Pick<ImportResult, keyof Tally | 'validCount' | 'messageList' | 'rows'> => ({
      ...tally,
      validCount: validCount(),
      messageList: rows
        .filter(({ outcome }) => outcome === 'rejected')
        .map(
          (row) =>
            say({ en: `Row ${row.row}. `, zh: `第 ${row.row} 行，` }, language) + reasonsOf(row, language),
        ),
      rows,
    }),
  };
}
