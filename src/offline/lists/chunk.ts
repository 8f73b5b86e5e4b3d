import type { Identified } from '../overlay';

/** The records that a chunk is about. No id is in both lists. */
export interface ChunkIds {
  /** Those whose rows it holds. */
  held: readonly string[];
  removed: readonly string[];
}

/**
 * A chunk as it is stored: two texts, so that the ids can be read without the rows. IndexedDB takes one long text
 * many times faster than the objects that it stands for.
 */
export interface Chunk {
  ids: string;
  rows: string;
}

export const encodeChunk = (rows: readonly Identified[], removed: readonly string[]): Chunk => ({
  ids: JSON.stringify({ held: rows.map(({ id }) => id), removed } satisfies ChunkIds),
  rows: JSON.stringify(rows),
});

export const idsOf = ({ ids }: Pick<Chunk, 'ids'>) => JSON.parse(ids) as ChunkIds;

export const rowsOf = ({ rows }: Pick<Chunk, 'rows'>) => JSON.parse(rows) as Identified[];

/** The head names a chunk that storage does not have. */
export class MissingChunk extends Error {}

/** Whether reading again is of no use. Chromium keeps a long text in a file, and says this when that has gone. */
export const isDamage = (error: unknown) =>
  error instanceof MissingChunk || (error instanceof DOMException && error.name === 'NotReadableError');
