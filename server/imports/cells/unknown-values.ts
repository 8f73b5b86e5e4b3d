import type { Field } from '#contract/fields/kinds';
import { type Language, say } from '#contract/language';
import { limits } from '#contract/limits';
import type { Answer, UnknownValue } from '#contract/sheets/import';
import { termKey } from '#contract/sheets/terms';
import { type Departments, partsOfPath } from '../departments';
import type { Asker } from './read-choice';

/** Groups the texts that name nothing known, and gives each the answer that the mapping has for it. */
export function unknownValues(answers: readonly Answer[], departments: Departments, language: Language) {
  const keyOf = (field: string, text: string) => `${field} ${termKey(text)}`;
  const answerTo = new Map(answers.map((answer) => [keyOf(answer.field, answer.text), answer]));
  const groups = new Map<string, UnknownValue>();

  const askerFor =
    (field: Field): Asker =>
    (text, problem) => {
      const key = keyOf(field.id, text);
      const { to, createUnder } = answerTo.get(key) ?? {};
      const isNew = () => partsOfPath(text).length > 0 && departments.find(text).length === 0;
      const canCreate = field.kind === 'department' && departments.canCreate && isNew();
      const made = canCreate && createUnder ? [departments.plan(text, createUnder)] : undefined;
      const values = made ?? (to === undefined ? undefined : to === null ? [] : [to].flat());

      const message = say(problem, language);
      const group = groups.get(key) ?? {
        field: field.id,
        text,
        rows: 0,
        message,
        answered: Boolean(values),
        canCreate,
      };
      group.rows++;
      groups.set(key, group);
      return values;
    };

  return {
    askerFor,
    /** Those that are still open come first, so that a long list can be worked through. */
    list: () =>
      [...groups.values()]
        .toSorted((a, b) => Number(a.answered) - Number(b.answered) || b.rows - a.rows)
        .slice(0, limits.unknownValues)
        .toSorted((a, b) => b.rows - a.rows),
  };
}
