import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Rows in compressed batches. An export is held in two processes and the pipe between them, all at once. */
export type PackedRows = Uint8Array[];

export const pack = (rows: string[][]): PackedRows =>
  rows.length > 0 ? [deflateRawSync(serialize(rows), { level: 1 })] : [];

export const unpack = (batch: Uint8Array) => deserialize(inflateRawSync(batch)) as string[][];
