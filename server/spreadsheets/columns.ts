import { limits } from '#contract/limits';
import { headingLength } from './header';
import { type ColumnTarget, guessTargets, headingMatcher } from './headings';
import { isSecret } from './secrets';
import { type Cell, lettersOf, textOf } from './sheet';
import { Unreadable } from './unreadable';

export interface Column {
  /** Its place in a row's cells. */
  at: number;
  letter: string;
  heading: string;
  /** By which a mapping names it. */
  key: string;
  /** Its first different values. */
  samples: string[];
  target: string | null;
  /** It holds passwords or the like. Its cells have been erased. */
  isSecret: boolean;
}

const samplesKept = 3;
const sampleLength = 80;

function samplesOf(lines: readonly Cell[][], at: number) {
  const found = new Set<string>();
  for (const line of lines) {
    const text = textOf(line[at]);
    if (text && found.add(text.slice(0, sampleLength)).size === samplesKept) break;
  }
  return [...found];
}

function refuseUnfitChoices(columns: readonly Omit<Column, 'target'>[], chosen: Map<string, string | null>) {
  for (const [key, target] of chosen) {
    const column = columns.find((one) => one.key === key);
    const name = key.slice(0, headingLength);
    if (!column)
      throw new Unreadable(
        { en: `The file has no column “${name}”`, zh: `文件中没有“${name}”列` },
        'mapping',
      );
    if (column.isSecret && target !== null) {
      throw new Unreadable(
        {
          en: `The column “${name}” holds secrets, and is never read`,
          zh: `“${name}”列含有机密信息，不会被读取`,
        },
        'mapping',
      );
    }
  }
}

/** The columns that have a heading or a value, each with the target that was `chosen` for it or else is guessed. */
export function columnsOf(
  headings: readonly string[],
  lines: readonly Cell[][],
  targets: readonly ColumnTarget[],
  chosen: Map<string, string | null>,
): Column[] {
  if (headings.length > limits.importColumns) {
    throw new Unreadable({
      en: `The file has more than ${limits.importColumns} columns. Delete those that are not needed`,
      zh: `文件超过 ${limits.importColumns} 列，请删除不需要的列`,
    });
  }
  const matchesOf = headingMatcher(targets);
  const columns = headings
    .map((heading, at) => {
      const letter = lettersOf(at);
      const isOwn = heading && headings.indexOf(heading) === headings.lastIndexOf(heading);
      const key = isOwn ? heading : `#${letter}`;
      return {
        at,
        letter,
        heading,
        key,
        samples: samplesOf(lines, at),
        isSecret: isSecret(heading, matchesOf),
      };
    })
    .filter(({ heading, samples }) => heading || samples.length > 0);
  refuseUnfitChoices(columns, chosen);

  const guesses = guessTargets(
    columns.map((column) => ({ ...column, target: chosen.get(column.key) })),
    targets,
  );
  return columns.map((column, at) => ({ ...column, target: guesses[at] ?? null }));
}
