import type { Identified } from '../overlay';
import { fromTable, type Table, toTable } from './row-table';

/** The records that a chunk is about. No id is in both lists. */
export interface ChunkIds {
  /** Those whose rows it holds. */
  held: readonly string[];
  removed: readonly string[];
}

/**
 * A chunk as it is stored: two texts, either of which can be read without the other. IndexedDB takes one long text
 * many times faster than the objects that it stands for.
 */
export interface Chunk {
  /** Its `ChunkIds`, for finding a record without reading rows. */
  ids: string;
  /** All that it says. */
  content: string;
}

export interface Content {
  rows: readonly Identified[];
  removed: readonly string[];
}

export const encodeChunk = (rows: Content['rows'], removed: Content['removed']): Chunk => ({
  ids: JSON.stringify({ held: rows.map(({ id }) => id), removed } satisfies ChunkIds),
  content: JSON.stringify({ table: toTable(rows), removed }),
});

export const idsOf = (ids: Chunk['ids']) => JSON.parse(ids) as ChunkIds;

export function contentOf(content: Chunk['content']): Content {
  const { table, removed } = JSON.parse(content) as { table: Table; removed: string[] };
  return { rows: fromTable(table) as Identified[], removed };
}

/** The head names a chunk that storage does not have. */
export class MissingChunk extends Error {}

/** Whether reading again is of no use. Chromium keeps a long text in a file, and says this when that has gone. */
export const isDamage = (error: unknown) =>
  error instanceof MissingChunk || (error instanceof DOMException && error.name === 'NotReadableError');
