import { limits } from '#contract/limits';
import type { Matcher } from './headings';
import { type Cell, textOf } from './sheet';

/** A row as it would serve for the header. `named` counts the different things that its cells name. */
export function headerAt(rows: readonly Cell[][], at: number, matchesOf: Matcher) {
  const headings = Array.from((rows[at] ?? []).slice(0, limits.importColumns + 1), (cell) => textOf(cell));
  const named = new Set(headings.flatMap((heading) => matchesOf(heading.slice(0, 200))[0]?.target ?? []));
  return { at, headings, named: named.size, filled: headings.filter(Boolean).length };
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
