import { attachmentApi } from '#contract/attachments';
import type { Client } from '@/api/create-client';
import { Unreachable } from '@/api/errors';
import { silenceMs } from '@/api/transport';
import type { FileBytes } from './file-store';
import type { Part } from './held-file';
import { createPieceSize } from './piece-size';

/** So many unfinished downloads are remembered. */
const mostUnfinished = 4;

/** Returns the function that fetches a file or its thumbnail. After a cut, the next call goes on where that one stopped. */
export function createDownloader(client: Client) {
  const pieceSize = createPieceSize();
  const unfinished = new Map<string, File[]>();

  return async (id: string, part: Part, size: number, signal?: AbortSignal): Promise<FileBytes> => {
    const name = `${id} ${part}`;
    const pieces = unfinished.get(name) ?? [];
    unfinished.delete(name);
    for (let offset = new Blob(pieces).size; offset < size;) {
      const query = { offset, length: pieceSize.next() };
      const startedAt = performance.now();
      const piece = await client
        .download(attachmentApi[part], { params: { id }, query }, { signal, patienceMs: silenceMs })
        .catch((error: unknown) => {
          if (error instanceof Unreachable) pieceSize.lost(query.length);
          unfinished.set(name, pieces);
          for (const old of [...unfinished.keys()].slice(0, -mostUnfinished)) unfinished.delete(old);
          throw error;
        });
      if (piece.size === 0) throw new RangeError('The file is shorter than its record says');
      pieceSize.arrived(piece.size, performance.now() - startedAt);
      pieces.push(piece);
      offset += piece.size;
    }
    return { bytes: await new Blob(pieces).arrayBuffer(), type: pieces[0]?.type ?? '' };
  };
}
