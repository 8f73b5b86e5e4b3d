import { type Expression, expressionBuilder, type SqlBool } from 'kysely';
import { fold } from '#contract/fold';
import type { Wording } from '#contract/language';
import { recordKinds } from '#contract/records/registry';
import type { Tables } from '../../db/schema';
import { contains } from '../../db/text';
import { actions, nounOf, particulars, summaries, withList } from './wording';

// A heading, such as "Add user Kim", is not stored. It is found by working back from its words to its action.

const entry = expressionBuilder<Tables, 'auditLog'>();

const wordings = Object.entries(actions) as [action: string, Wording][];
const summed = Object.entries(summaries) as [action: string, Wording][];
const hasOwnWords = [...wordings, ...summed]
  .map(([action]) => action)
  .filter((action) => action.includes(' '));

const isPattern = (action: string) => action.includes('%');

const isAction = (action: string) =>
  hasOwnWords.includes(action)
    ? entry('auditLog.action', isPattern(action) ? 'like' : '=', action)
    : entry.and([
        entry('auditLog.action', 'like', `${action} %`),
        entry('auditLog.action', 'not in', hasOwnWords),
        ...hasOwnWords.filter(isPattern).map((other) => entry('auditLog.action', 'not like', other)),
      ]);

const headings = [
  ...wordings.map(([action, wording]) => ({ wording, isIt: isAction(action) })),
  ...summed.map(([action, wording]) => ({
    wording,
    isIt: entry.and([isAction(action), entry('auditLog.recordId', 'is', null)]),
  })),
  ...particulars.map(({ action, mark, wording }) => ({
    wording,
    isIt: entry.and([isAction(action), contains('auditLog.changes', mark)]),
  })),
];

const isLetter = (character = '') => /[a-z]/.test(character);

/** How many characters at the start of `second` repeat the end of `first`: whole words, or two Chinese characters. */
function overlap(first: string, second: string) {
  for (let length = Math.min(first.length, second.length); length > 1; length--) {
    const shared = second.slice(0, length);
    const splitsWord =
      (isLetter(shared[0]) && isLetter(first.at(-length - 1))) ||
      (isLetter(shared.at(-1)) && isLetter(second[length]));
    if (first.endsWith(shared) && !splitsWord) return length;
  }
  return 0;
}

/** What of the keywords is left for the record's name if they are from this heading; nothing if they cannot be. */
function nameWithin(keywords: string, heading: string) {
  const [before = '', after] = heading.split(/“?\{name\}”?/).map(fold);
  if (before.includes(keywords) || after?.includes(keywords)) return '';
  if (after === undefined) return undefined;
  const rest = keywords.slice(overlap(before, keywords));
  const name = rest.slice(0, rest.length - overlap(rest, after));
  return name === keywords ? undefined : name.replaceAll(/^[ "]+|[ "]+$/g, '');
}

/** The entries whose heading, in either language, the keywords may be part of, by the name that it must then have. */
export function headingsWith(keywords: string) {
  const folded = fold(keywords);
  const modules = recordKinds.all().map(({ resource }) => resource);
  const byName = new Map<string, Expression<SqlBool>[]>();
  for (const { wording, isIt } of headings) {
    for (const language of ['en', 'zh'] as const) {
      const names = modules.map((resource) =>
        nameWithin(
          folded,
          withList(wording[language], resource, language).replace(
            '{what}',
            `${nounOf(resource)[language]}{name}`,
          ),
        ),
      );
      for (const name of new Set(names)) {
        if (name === undefined) continue;
        const resources = modules.filter((_, at) => names[at] === name);
        byName.set(name, [
          ...(byName.get(name) ?? []),
          entry.and([isIt, entry('auditLog.resource', 'in', resources)]),
        ]);
      }
    }
  }
  return [...byName].map(([name, kinds]) => ({ name, isWorded: entry.or(kinds) }));
}
