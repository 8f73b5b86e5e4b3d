import type { Values } from '#contract/fields/values';
import type { Encoding } from '#contract/files';
import { type Language, say } from '#contract/language';
import { limits } from '#contract/limits';
import type { Mapping } from '#contract/sheets/import';
import { batches } from '../db/batches';
import type { Upload } from '../http/uploads';
import { readTable } from '../spreadsheets/spreadsheets';
import { rowIn } from '../spreadsheets/table';
import { checkMapping } from './columns/check-mapping';
import { undecidedIn, withQuestions } from './columns/questions';
import { statusOf, targetsOf, withStatus } from './columns/targets';
import type { Importing } from './importer';
import { notRecords } from './not-records';
import { surplusOf } from './rows-to-fix';
import { guideName } from './template';

const slipped = {
  en: 'This row has more cells than the header. Put quotation marks around a value that holds the separator',
  zh: '该行的单元格比表头多。含有分隔符的值须用引号括起来',
};

interface Options {
  encoding: Encoding;
  mapping: Mapping | undefined;
  defaults: Values;
  language: Language;
}

/** A file's rows with their cells by field, and what the answer tells of its sheets and columns. */
export async function readFile(
  importer: Importing,
  file: Upload,
  { encoding, mapping, defaults, language }: Options,
) {
  const targets = targetsOf(importer);
  const status = statusOf(importer);
  checkMapping(mapping ?? {}, importer.files, targets);
  const table = await readTable(file, encoding, {
    targets,
    mapping,
    mostRows: importer.mostRows ?? limits.importRows,
    notLists: [guideName.en, guideName.zh],
  });
  const columns = withQuestions(importer, table, mapping);
  const undecided = undecidedIn(table, columns);

  const used = columns.flatMap(({ target, at }) => (target ? [{ target, at }] : []));
  const surplusIn = surplusOf(columns);
  const otherRows = notRecords(table.rows, columns, targets);
  const { key } = importer.files;

  function lineOf(json: string) {
    const source = rowIn(json);
    const given = withStatus(
      Object.fromEntries(used.map(({ target, at }) => [target, source.cells[at]])),
      status,
    );
    const cells = importer.complete?.(given) ?? given;
    // The key decides which record a row means, so it cannot wait for the other defaults.
    if (key.id in defaults) cells[key.id] ||= String(defaults[key.id]);
    const { number } = source;
    return { source, number, cells, problem: surplusIn(source) ? slipped : otherRows.get(number) };
  }

  const rows = undecided ? [] : table.rows;
  function* inBatches() {
    if (importer.order) yield* batches(importer.order(rows.map(lineOf)), importer.batchRows);
    else for (const batch of batches(rows, importer.batchRows)) yield batch.map(lineOf);
  }

  const { sheets, sheet, headerRow, topRows } = table;
  return {
    columns,
    undecided,
    total: rows.length,
    batches: inBatches(),
    /** All of a field's cells. */
    cellsOf: (field: string) => rows.map((json) => lineOf(json).cells[field] ?? ''),
    layout: {
      sheets,
      sheet,
      headerRow,
      topRows,
      targets: targets.map(({ id, field, label }) => ({ id, field, label: say(label, language) })),
      columns: columns.map(({ key, letter, heading, samples, target, question, isSecret }) => ({
        key,
        letter,
        heading,
        target,
        samples,
        ...(isSecret && { isSecret }),
        ...(question && { question: say(question, language) }),
      })),
      ignoredColumns: columns
        .filter(({ heading, target }) => heading && !target)
        .map(({ heading }) => heading),
      ...(undecided && { undecided: say(undecided, language) }),
    },
  };
}
