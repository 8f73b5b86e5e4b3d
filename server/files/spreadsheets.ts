import type { Encoding, FileFormat } from '#contract/files';
import { runJob } from './run-job';
import type { Layout, Table } from './table';
import type { OutputSheet } from './write-sheets';

const mediaTypes: Record<FileFormat, string> = {
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  csv: 'text/csv; charset=utf-8',
};

/** The list in an xlsx or CSV file, or a refusal that names what is wrong with the file. */
export async function readTable<Field extends string>(
  file: { name: string; bytes: Uint8Array },
  encoding: Encoding,
  layout: Layout<Field>,
) {
  return (await runJob({ kind: 'read', ...file, encoding, layout })) as Table<Field>;
}

export async function spreadsheet(
  title: string,
  format: FileFormat,
  ...sheets: [OutputSheet, ...OutputSheet[]]
) {
  const bytes = await runJob({ kind: 'write', format, sheets });
  return new File([bytes], `${title}.${format}`, { type: mediaTypes[format] });
}
