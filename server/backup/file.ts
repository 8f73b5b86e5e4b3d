// A backup is gzipped JSON, one value a line. Gzip's checksum finds damage, and the last line a file cut short.
import { createReadStream, createWriteStream } from 'node:fs';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { reasonOf, StartupError } from '../startup-error';

export const format = 'outpost-backup';
export const formatVersion = 1;

export interface Header {
  format: typeof format;
  version: number;
  release: string;
  createdAt: string;
  /** Those that had run. They make the same schema on either engine. */
  migrations: string[];
}

export type Cell = string | number | null | { base64: string };

/** The header; then each table's heading and rows; then the count of all rows. */
export type Line = Header | { table: string; columns: string[] } | Cell[] | { rows: number };

export const toCell = (value: unknown) =>
  Buffer.isBuffer(value) ? { base64: value.toString('base64') } : (value as Cell);

export const fromCell = (cell: Cell) =>
  cell !== null && typeof cell === 'object' ? Buffer.from(cell.base64, 'base64') : cell;

export function writeBackup(file: string, batches: AsyncIterable<Line[]>) {
  async function* text() {
    for await (const lines of batches) yield lines.map((line) => `${JSON.stringify(line)}\n`).join('');
  }
  return pipeline(text, createGzip(), createWriteStream(file, { flush: true }));
}

export const damaged = (reason: string) =>
  new StartupError(`The file is damaged, or is not a backup of Outpost (${reason}). Nothing was restored.`);

export async function* readBackup(file: string): AsyncGenerator<Line> {
  const input = new PassThrough({ encoding: 'utf8' });
  // A failure reaches the loop below, as an error of `input`.
  pipeline(createReadStream(file), createGunzip(), input).catch(() => {});
  try {
    // Not readline, which reads a thousand lines ahead: each could be an image.
    let begun = '';
    for await (const chunk of input as AsyncIterable<string>) {
      const [rest = '', ...later] = chunk.split('\n');
      const lines = [begun + rest, ...later];
      begun = lines.pop() ?? '';
      for (const line of lines) yield JSON.parse(line) as Line;
    }
  } catch (error) {
    // The parser's message would quote the file.
    throw damaged(error instanceof SyntaxError ? 'a line cannot be read' : reasonOf(error));
  } finally {
    input.destroy();
  }
}
