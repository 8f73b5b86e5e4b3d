import { buffer } from 'node:stream/consumers';
import type { Encoding, FileFormat } from '#contract/files';
import type { OutputSheet } from './output-sheet';
import { runJob } from './run-job';
import type { Layout } from './table';
import { streamedSpreadsheet } from './write-sheets';

/** The list in an xlsx or CSV file, or a refusal that names what is wrong with the file. */
export const readTable = (
  { name, bytes }: { name: string; bytes: Uint8Array },
  encoding: Encoding,
  layout: Layout,
) => runJob({ name, bytes, encoding, layout });

/** A small file, such as a template, whole. */
export async function spreadsheet(
  title: string,
  format: FileFormat,
  ...sheets: [OutputSheet, ...OutputSheet[]]
) {
  const { name, type, content } = streamedSpreadsheet(title, format, sheets);
  return new File([await buffer(content)], name, { type });
}
