import { needsGuard } from '#contract/sheets/csv';

/** A CSV cell without the apostrophe that an export puts before what looks like a formula. */
export const unguarded = (cell: string) =>
  cell.startsWith("'") && needsGuard.test(cell) ? cell.slice(1) : cell;
