import { Readable } from 'node:stream';
import type { FileFormat } from '#contract/files';
import { csvHeader, csvLine, csvType } from '#contract/sheets/csv';
import { batchesOf, type OutputSheet } from './output-sheet';
import { xlsxChunks } from './write-xlsx';

const mediaTypes: Record<FileFormat, string> = {
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  csv: csvType,
};

async function* csvChunks(sheet: OutputSheet) {
  yield csvHeader(sheet.columns);
  for await (const rows of batchesOf(sheet)) yield rows.map(csvLine).join('');
}

/** A file whose content is written as fast as it is read. CSV has room for the first sheet only. */
export const streamedSpreadsheet = (
  title: string,
  format: FileFormat,
  sheets: readonly [OutputSheet, ...OutputSheet[]],
) => ({
  name: `${title}.${format}`,
  type: mediaTypes[format],
  content: Readable.from(format === 'csv' ? csvChunks(sheets[0]) : xlsxChunks(sheets), { objectMode: false }),
});
