/** Text, or a workbook's cell that holds something else. Its `text` is then what its number format shows. */
export type Cell =
  | string
  | {
      text: string;
      /** As it is stored, for a number that is not a date. */
      number?: number;
      /** For a date or a time: yyyy-mm-ddThh:mm:ss, in no zone. */
      date?: string;
      /** `rounded`: it has more digits than a spreadsheet keeps, or is shown with an exponent. */
      flaw?: 'rounded';
    };

export interface Sheet {
  name: string;
  /** From row 1, empty rows included. */
  rows: Cell[][];
  /** CSV: a cell that no heading stands above means that the row's cells have slipped. */
  delimited?: true;
  /** A workbook has it, but shows no tab for it. */
  hidden?: true;
}

export const textOf = (cell: Cell = '') => (typeof cell === 'string' ? cell : cell.text);

/** The name of a column: A for 0, AA for 26. */
export const lettersOf = (column: number): string =>
  (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
