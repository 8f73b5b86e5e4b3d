import type { Identified } from '../overlay';
import { type Chunk, contentOf, idsOf } from './chunk';
import { canGoOn, type Head, type Position } from './head';
import { eachInSlices, sharedTask } from './slices';
import type { SnapshotStore } from './snapshot-store';

// The two ways to read a log. Neither holds a transaction open while it works, since that would keep the outbox
// waiting. So chunks may be appended and merged between any two steps.

/** Several chunks share a transaction, whose round trip costs as much as reading one. */
const chunksInStep = 10;

export interface Follower {
  /** How far it has read. `followLog` moves it on after every few chunks. */
  position: Position | undefined;
  /** Forget everything: the chunks that follow are the whole list. */
  clear(): void;
  /** A chunk may repeat what an earlier one said. */
  apply(content: Chunk['content']): void | Promise<void>;
}

/** Hands a follower the chunks after its position, oldest first. Resolves with the head at which it has arrived. */
export async function followLog(
  snapshots: SnapshotStore,
  resource: string,
  follower: Follower,
  signal?: AbortSignal,
) {
  const readAfter = (position: Position | undefined) =>
    snapshots.read(resource, async (log) => {
      const head = await log.head();
      const after = position && head && canGoOn(position, head) ? position.last : undefined;
      const numbers = head?.chunks.filter((number) => number > (after ?? 0)).slice(0, chunksInStep) ?? [];
      const chunks = head
        ? await Promise.all(numbers.map((number) => log.part('content', head, number)))
        : [];
      return { head, after, numbers, chunks };
    });

  for (let reading = readAfter(follower.position); ;) {
    const { head, after, numbers, chunks } = await reading;
    signal?.throwIfAborted();
    if (after === undefined) {
      follower.position = undefined;
      follower.clear();
    }
    if (!head) return undefined;

    const { copy, forgottenTo } = head;
    const isAtEnd = numbers.length === 0 || numbers.at(-1) === head.chunks.at(-1);
    const position = { copy, forgottenTo, last: isAtEnd ? head.last : (numbers.at(-1) ?? 0) };
    // Storage fetches the next chunks, and on a shared device decrypts them, while these are applied.
    if (!isAtEnd) (reading = readAfter(position)).catch(() => undefined);
    for (const [at, chunk] of chunks.entries()) {
      // That reading has several steps, each of which needs a turn on this thread.
      if (at > 0) await sharedTask();
      await follower.apply(chunk);
    }
    follower.position = position;
    if (isAtEnd) return head;
  }
}

export interface Search<Row> {
  /** Looks only at these records, which spares reading the chunks that lack them. */
  ids?: ReadonlySet<string> | undefined;
  test?: ((row: Row) => boolean) | undefined;
  /** Stops once it has found so many. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
}

/** The stored rows that a search asks for, oldest first. It holds one chunk at a time, and starts at the newest. */
export async function searchLog<Row extends Identified>(
  snapshots: SnapshotStore,
  resource: string,
  search: Search<Row>,
): Promise<Row[]> {
  const { ids, test = () => true, limit = Infinity, signal } = search;
  const [head] = await snapshots.heads([resource]);
  const found: Row[] = [];
  /** The records of which a newer chunk has had the last word. */
  const settled = new Set<string>();
  const isOpen = (id: string) => !settled.has(id) && (!ids || ids.has(id));

  /** Nothing if merging has moved rows since the search began. */
  const read = (from: Head, number: number) =>
    snapshots.read(resource, async (log) => {
      const now = await log.head();
      if (now?.copy !== from.copy || now.rewrites !== from.rewrites) return undefined;
      const { held, removed } = idsOf(await log.part('ids', now, number));
      return { held, removed, content: held.some(isOpen) && (await log.part('content', now, number)) };
    });

  for (const number of head?.chunks.toReversed() ?? []) {
    if (!head || found.length >= limit || settled.size === ids?.size) break;
    const chunk = await read(head, number);
    signal?.throwIfAborted();
    if (!chunk) return searchLog(snapshots, resource, search);

    const rows = chunk.content ? (contentOf(chunk.content).rows as Row[]).toReversed() : [];
    await eachInSlices(rows, (row) => isOpen(row.id) && test(row) && found.push(row), { signal });
    for (const id of [...chunk.held, ...chunk.removed]) if (isOpen(id)) settled.add(id);
  }
  return found.slice(0, limit).toReversed();
}

/** The ids that the chunks after a position have removed. */
export const removedAfter = (snapshots: SnapshotStore, resource: string, from: Position) =>
  snapshots.read(resource, async (log) => {
    const head = await log.head();
    if (head?.copy !== from.copy) return [];
    const numbers = head.chunks.filter((number) => number > from.last);
    const texts = await Promise.all(numbers.map((number) => log.part('ids', head, number)));
    return texts.flatMap((ids) => idsOf(ids).removed);
  });
