// A spreadsheet runs a CSV cell that starts like a formula, unless an apostrophe comes first. Text that
// already has such apostrophes gets one more, so that taking one away always gives the text back.

/** Full-width signs too: Chinese and Japanese Excel read them as the plain ones. */
export const needsGuard = /^'*[=+\-@\t\r＝＋－＠]/;

export const csvType = 'text/csv; charset=utf-8';

const quoted = (cell: string) => `"${needsGuard.test(cell) ? "'" : ''}${cell.replaceAll('"', '""')}"`;

export const csvLine = (cells: readonly string[]) => `${cells.map(quoted).join(',')}\r\n`;

/** A file's first line. Without the byte-order mark, Excel takes the file for the system's legacy encoding. */
export const csvHeader = (columns: readonly { heading: string }[]) =>
  `\uFEFF${csvLine(columns.map(({ heading }) => heading))}`;
