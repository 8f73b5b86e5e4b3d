type Rows = readonly (readonly string[])[];

export interface OutputSheet {
  name: string;
  /** The width is in characters. In a numeric column, a workbook holds a number where the text is one. */
  columns: readonly { heading: string; width: number; isNumeric?: boolean }[];
  /** All of them, or batches that are asked for one at a time, as fast as the file is read. */
  rows: Rows | AsyncIterable<Rows>;
  /** Empty rows below, formatted so that what is typed into them stays text. */
  spareRows?: number;
}

export const batchesOf = ({ rows }: OutputSheet) => (Symbol.asyncIterator in rows ? rows : [rows]);
