import type { FieldErrors } from '#contract/codes';
import type { Field } from '#contract/fields/kinds';
import { isEmpty, isUnique, itemsOf, type Values } from '#contract/fields/values';
import { fold } from '#contract/fold';
import { inSentence, type Language, say, type Wording, wordingOf } from '#contract/language';
import type { ImportRow } from '#contract/sheets/import';
import { sameForm } from '../db/merge';
import type { WriteCall } from '../http/route';
import { Refusal } from '../refusal';
import type { Errors, Importing, Line, Match, Run, StoredRow } from './importer';
import type { Reading } from './reading';

/** What became of a row. */
export interface Step<L extends Line = Line> {
  line: L;
  outcome: ImportRow['outcome'];
  errors: Errors;
  /** What is saved, or would be if `update` were asked for. */
  form?: Values;
  stored?: StoredRow | undefined;
  /** The required fields that a new record's row leaves empty. */
  missing?: string[];
}

type Verdict = Omit<Step, 'line'>;

interface Options {
  importer: Importing;
  reading: Reading;
  run: Run;
  language: Language;
  update: boolean;
  dryRun: boolean;
}

function repeats(row: number, field: Field): Wording {
  const label = wordingOf(field.label);
  return { en: `Row ${row} has the same ${inSentence(label.en)}`, zh: `与第 ${row} 行的${label.zh}重复` };
}

/** Returns the function that checks and saves a batch. Batches must come one after another. */
export function batchRunner({ importer, reading, run, language, update, dryRun }: Options) {
  const { list, key, imported } = importer.files;
  const noun = wordingOf(list.noun);
  const exists = {
    en: `This ${noun.en} exists with other details, and updating was not asked for`,
    zh: `该${noun.zh}已存在且信息不同，但未选择更新已有${noun.zh}`,
  };
  const uniqueFields = imported.filter(isUnique);
  const departmentFields = imported.filter(({ kind }) => kind === 'department');
  /** The row in which each key, and each unique value, first stood. The database forgets those of a dry run. */
  const firstRows = new Map<string, number>();

  const rejected = (wording: Wording, field?: string): Verdict => ({
    outcome: 'rejected',
    errors: [{ field, message: say(wording, language) }],
  });

  function errorsIn(error: unknown, field?: string): Errors {
    if (!(error instanceof Refusal)) throw error;
    const { fields = {} } = (error.details.data?.(language) ?? {}) as Partial<FieldErrors>;
    const errors = Object.entries(fields).map(([id, message]) => ({ field: field ?? id, message }));
    return errors.length > 0 ? errors : [{ field, message: say(error.wording, language) }];
  }

  return async <L extends Line>(call: WriteCall, lines: readonly L[]) => {
    const matchOf = await importer.find(call, lines, run);
    const saver = importer.saver(call, run);
    await reading.prepare(call, lines);

    async function save(form: Values, match: Match<StoredRow>): Promise<Errors> {
      for (const { id } of departmentFields) {
        try {
          for (const one of itemsOf(form[id])) await run.departments.ensure(call, String(one));
        } catch (error) {
          return errorsIn(error, id);
        }
      }
      try {
        return Object.entries((await saver.put(form, match)) ?? {}).flatMap(([field, wording]) =>
          wording ? { field, message: say(wording, language) } : [],
        );
      } catch (error) {
        return errorsIn(error);
      }
    }

    async function judge(line: L): Promise<Verdict> {
      if (line.problem) return rejected(line.problem);
      const match = matchOf(line);
      const { stored, problem } = match;
      const first = firstRows.get(match.key);
      if (first) return rejected(repeats(first, key), key.id);
      if (match.key) firstRows.set(match.key, line.number);
      if (problem) return rejected(problem, key.id);

      if (stored) await reading.learnNames(call, [stored]);
      const read = reading.readRow(line.cells, stored);
      if ('errors' in read) return { outcome: 'rejected', ...read };
      const { form } = read;
      if (stored && sameForm(form, stored)) return { outcome: 'unchanged', errors: [], stored };
      if (stored && !update) return { ...rejected(exists, key.id), form, stored };

      const claims = uniqueFields
        .filter(({ id }) => !isEmpty(form[id]) && form[id] !== stored?.[id])
        .map((field) => ({
          field,
          claim: (field === key ? '' : `${field.id}\n`) + fold(String(form[field.id])),
        }));
      for (const { field, claim } of claims) {
        const taken = firstRows.get(claim);
        if (taken && taken !== line.number) return rejected(repeats(taken, field), field.id);
      }
      const errors = await save(form, match);
      if (errors.length > 0) return { outcome: 'rejected', errors };
      for (const { claim } of claims) firstRows.set(claim, line.number);
      return { outcome: stored ? 'updated' : 'added', errors, form, stored };
    }

    const steps: Step<L>[] = [];
    for (const line of lines) steps.push({ line, ...(await judge(line)) });
    if (!dryRun) await saver.finish?.();
    await reading.learnNames(
      call,
      steps.flatMap(({ form }) => (form ? [form] : [])),
    );
    return steps;
  };
}
