import { limits } from '#contract/limits';
import type { Matcher } from './headings';
import { type Cell, textOf } from './sheet';

export const headingLength = 200;

const headingsOf = (row: readonly Cell[] = []) =>
  Array.from(row.slice(0, limits.importColumns + 1), (cell) => textOf(cell).slice(0, headingLength));

/** A row as it would serve for the header. `named` counts the different things that its cells name. */
export function headerAt(rows: readonly Cell[][], at: number, matchesOf: Matcher) {
  const countNamed = (texts: readonly string[]) =>
    new Set(texts.flatMap((heading) => matchesOf(heading)[0]?.target ?? [])).size;
  const [above, own] = [headingsOf(rows[at - 1]), headingsOf(rows[at])];
  // In a header of two rows, only the columns that are grouped have their headings in the lower one.
  const isLowerRow = countNamed(own) > 1 && countNamed(above) > 0 && above.filter(Boolean).length > 1;
  const headings = isLowerRow
    ? Array.from(
        { length: Math.max(own.length, above.length) },
        (_, column) => own[column] || above[column] || '',
      )
    : own;
  return { at, headings, named: countNamed(headings), filled: headings.filter(Boolean).length };
}

export type Header = ReturnType<typeof headerAt>;

/** The first row that names the most. One name may be a title or a value, so short of two it is the first full row. */
export function findHeader(rows: readonly Cell[][], matchesOf: Matcher): Header {
  const candidates = Array.from({ length: limits.headerRows }, (_, at) => headerAt(rows, at, matchesOf));
  const bestBy = (score: (header: Header) => number) =>
    candidates.reduce((best, next) => (score(next) > score(best) ? next : best));
  const mostNamed = bestBy(({ named }) => named);
  if (mostNamed.named > 1) return mostNamed;
  // Above a list of one column, a title is as full as the header.
  const fullest = bestBy(({ filled }) => filled);
  return fullest.filled === 1 && mostNamed.named === 1 ? mostNamed : fullest;
}
