import { deserialize, serialize } from 'node:v8';

/** Rows in batches of bytes. As strings, a large export takes ten times the memory, which V8 is slow to give back. */
export type PackedRows = Uint8Array[];

export const pack = (rows: string[][]): PackedRows => (rows.length > 0 ? [serialize(rows)] : []);

export const unpack = (batch: Uint8Array) => deserialize(batch) as string[][];
