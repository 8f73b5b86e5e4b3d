// A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first. Text that
// already has such apostrophes gets one more, so that taking one away always gives the text back.

/** Full-width signs too: Chinese and Japanese Excel read them as the plain ones. */
export const needsGuard = /^'*[=+\-@\t\r＝＋－＠]/;

export const unguarded = (cell: string) =>
  cell.startsWith("'") && needsGuard.test(cell) ? cell.slice(1) : cell;
