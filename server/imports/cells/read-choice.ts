import type { Field } from '#contract/fields/kinds';
import { isMultiple, itemsOf } from '#contract/fields/values';
import type { Wording } from '#contract/language';
import { limits } from '#contract/limits';
import type { Term } from '#contract/sheets/terms';
import type { Choices } from './choices';
import type { Meaning } from './read-cell';

/** A name may hold separators itself, as "Novak, Marek" does. It is looked for across this many parts. */
const longestRun = 3;
const longestName = 500;

/** The parts of a list at even places, and its separators between them. */
const piecesOf = (text: string) => text.split(/([,，;；、|/\n])/, 2 * longestRun * limits.idsInPath);

/** The names that can start at this piece, the longest first. */
const runsFrom = (pieces: readonly string[], at: number) =>
  Array.from({ length: longestRun }, (_, shorter) => {
    const end = at + 2 * (longestRun - shorter) - 1;
    return { name: pieces.slice(at, end).join('').trim(), next: end + 1 };
  });

/** Every name that a cell with several may hold. */
export function possibleNames(text: string) {
  const pieces = piecesOf(text);
  return pieces.flatMap((_, at) => (at % 2 ? [] : runsFrom(pieces, at).map(({ name }) => name)));
}

function namesIn(text: string, isKnown: (name: string) => boolean) {
  const pieces = piecesOf(text);
  const names: string[] = [];
  for (let at = 0; at < pieces.length;) {
    const run = runsFrom(pieces, at).find(({ name }) => isKnown(name));
    names.push(run?.name ?? pieces[at]?.trim() ?? '');
    at = run?.next ?? at + 2;
  }
  return names.filter(Boolean);
}

function ambiguous(text: string, meant: readonly Term[]): Wording {
  const codes = meant.slice(0, 5).flatMap(({ code }) => code ?? []);
  return {
    en: `“${text}” has more than one meaning${codes[0] ? `. Write the code: ${codes.join(', ')}` : ''}`,
    zh: `“${text}”对应多个选项${codes[0] ? `，请改填编码：${codes.join('、')}` : ''}`,
  };
}

/** Is told of a name that means nothing or several things. Returns the values that the mapping gives it, if it does. */
export type Asker = (name: string, problem: Wording) => unknown[] | undefined;

/** The value, or the set of values, that a cell names. Undefined if the mapping leaves them all out. */
export function readChoice(field: Field, text: string, choices: Choices, held: unknown, ask: Asker): Meaning {
  const names = isMultiple(field) ? namesIn(text, (name) => choices.find(name).length > 0) : [text];
  const heldValues = itemsOf(held).map(String);
  const values: unknown[] = [];
  const problems: Wording[] = [];
  for (const name of new Set(names.map((one) => one.slice(0, longestName)))) {
    const meant = [...new Map(choices.find(name).map((term) => [term.value, term])).values()];
    // Among several meanings, the one that the record already has is no change, and so no guess.
    const term = meant.length === 1 ? meant[0] : meant.find(({ value }) => heldValues.includes(value));
    if (term) {
      values.push(term.value);
      continue;
    }
    const problem = meant.length > 0 ? ambiguous(name, meant) : choices.unknown(name);
    const answer = ask(name, problem);
    if (answer) values.push(...answer);
    else problems.push(problem);
  }
  if (problems[0]) return { problem: problems[0] };
  return { value: isMultiple(field) && values.length > 0 ? values : values[0] };
}
