import type { Attachments } from '#contract/fields/attachments';
import type { Fields } from '../outbox/entry';
import type { Part } from './held-file';

/** A file that the server has, or its thumbnail. */
export interface Copy {
  id: string;
  part: Part;
}

/** What a device keeps of the files of all its lists together, newest first. */
export const fileBudget = { thumbnails: 2000, contentBytes: 200_000_000 };

/** Of one list, so many of the user's own rows are remembered, and as many of the others. */
const rowsRemembered = 2000;

/**
 * A row's files as texts for its list's index: the id, the thumbnail's size, the file's size, and whether the row is
 * the user's own. Both sizes are 0 until the file has arrived.
 */
export function filesOf(row: Fields, userId: string) {
  const isOwn = row.createBy === userId || row.assigneeId === userId;
  return Object.entries((row.attachments ?? {}) as Attachments).map(([id, file]) =>
    [id, file?.thumbnailSize, file?.size, isOwn ? 'own' : 'other'].join(' '),
  );
}

/** Takes the rows that changed longest ago out of an index, so that a large list does not fill the memory with it. */
export function forgetOldest(byRow: Map<string, readonly string[]>) {
  if (byRow.size <= rowsRemembered) return;
  for (const whose of ['own', 'other']) {
    const rows = [...byRow].filter(([, [first]]) => first?.endsWith(whose));
    for (const [id] of rows.slice(0, -rowsRemembered)) byRow.delete(id);
  }
}

export interface Plan {
  /** Thumbnails first, since lists show them. */
  wanted: (Copy & { size: number })[];
  /** The files that have not reached the server, as far as the rows tell. This device may have just sent them. */
  awaited: Set<string>;
}

/** Chooses what fits the budget from the files of every index. An id starts with the time at which it was made. */
export function planCopies(indexed: readonly string[], budget = fileBudget): Plan {
  const files = indexed
    .toSorted()
    .toReversed()
    .map((text) => {
      const [id = '', thumbnailSize, size, whose] = text.split(' ');
      return { id, thumbnailSize: Number(thumbnailSize), size: Number(size), isOwn: whose === 'own' };
    });
  const own = files.filter(({ isOwn }) => isOwn);

  const thumbnails = [...own, ...files.filter(({ isOwn }) => !isOwn)]
    .filter(({ thumbnailSize }) => thumbnailSize > 0)
    .slice(0, budget.thumbnails)
    .map(({ id, thumbnailSize }) => ({ id, part: 'thumbnail' as const, size: thumbnailSize }));
  let room = budget.contentBytes;
  const contents = own
    .filter(({ size }) => size > 0 && (room -= size) >= 0)
    .map(({ id, size }) => ({ id, part: 'content' as const, size }));

  return {
    wanted: [...thumbnails, ...contents],
    awaited: new Set(files.flatMap(({ id, size }) => (size === 0 ? id : []))),
  };
}
