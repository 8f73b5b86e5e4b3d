import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { fold } from '#contract/fold';
import type { Wording } from '#contract/language';
import { logModuleNames } from '#contract/logs';
import type { Tables } from '../../db/schema';
import { actions, nounOf, summaries } from './wording';

const entry = expressionBuilder<Tables, 'auditLog'>();

const wordings = Object.entries({ ...summaries, ...actions }) as [action: string, Wording][];
const hasOwnWords = wordings.map(([action]) => action).filter((action) => action.includes(' '));

/** The entries whose heading, such as "Add user", contains the keywords in either language. It is not stored. */
export function wordedAs(keywords: string): Expression<SqlBool> {
  const says = (wording: Wording, noun: Wording) =>
    (['en', 'zh'] as const).some((language) =>
      fold(wording[language].replace('{what}', noun[language])).includes(fold(keywords)),
    );
  return entry.or(
    wordings.flatMap(([action, wording]) => {
      const resources = logModuleNames.filter((resource) => says(wording, nounOf(resource)));
      if (resources.length === 0) return [];
      const isAction = hasOwnWords.includes(action)
        ? entry('auditLog.action', '=', action)
        : entry('auditLog.action', 'like', `${action} %`).and('auditLog.action', 'not in', hasOwnWords);
      return entry.and([isAction, entry('auditLog.resource', 'in', resources)]);
    }),
  );
}
