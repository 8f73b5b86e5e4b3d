import { snapshots } from '@/offline/device';
import type { Fields } from '@/offline/entry';
import { idsOf, rowsOf } from '@/offline/lists/chunk';
import type { Position } from '@/offline/lists/head';
import { type Follower, followLog } from '@/offline/lists/read-log';
import { eachInSlices } from '@/offline/lists/slices';

/** Which rows of a snapshot show which images. It is kept up from the chunks, without holding the list. */
export interface ImageIndex {
  /** How far the snapshot has been read. */
  position?: Position | undefined;
  /** Only the rows that show any, by id, oldest first. */
  byRow: Map<string, readonly string[]>;
}

export interface ImageRules {
  imagesOf: (row: Fields) => readonly string[];
  /** Further rows are left out. */
  mostRows?: number;
  /** Called after each chunk, to take out the rows that are not worth remembering. */
  trim?: (byRow: ImageIndex['byRow']) => void;
  /** A quick look at the JSON of a chunk's rows, which spares parsing it if it says no. */
  mayShowAny?: (text: string) => boolean;
}

/** Brings an index up to the end of the snapshot. Resolves with the snapshot's head. */
export function updateImageIndex(
  resource: string,
  index: ImageIndex,
  rules: ImageRules,
  signal: AbortSignal,
) {
  const { imagesOf, mostRows = Infinity, mayShowAny = () => true } = rules;
  const { byRow } = index;
  const follower: Follower = {
    position: index.position,
    clear: () => byRow.clear(),
    async apply(chunk) {
      const { held, removed } = idsOf(chunk);
      for (const id of [...held, ...removed]) byRow.delete(id);
      if (byRow.size >= mostRows || !mayShowAny(chunk.rows)) return;
      await eachInSlices(rowsOf(chunk), (row) => {
        const images = imagesOf({ ...row });
        if (images.length > 0 && byRow.size < mostRows) byRow.set(row.id, images);
      });
      rules.trim?.(byRow);
    },
  };
  return followLog(snapshots, resource, follower, signal).finally(() => (index.position = follower.position));
}
