import { type ChunkIds, contentOf, encodeChunk, idsOf } from './chunk';
import type { Head } from './head';
import { isMergeDue, mergeRules } from './merge-rules';
import type { SnapshotStore } from './snapshot-store';

// Each sync appends a chunk, however small. Merging takes out what a later chunk has overruled, so that a removed
// record's data leaves the device, and joins small neighbours. Rows only ever move to a later chunk, so a tab that is
// reading forwards misses none. Each step leaves a whole log, so merging can be cut off anywhere.

/** What of a chunk no later one has overruled. */
interface Part extends ChunkIds {
  number: number;
  isWhole: boolean;
}

/** Oldest first. Nothing if another tab has changed the log meanwhile, other than by appending. */
async function survey(snapshots: SnapshotStore, resource: string, head: Head, signal?: AbortSignal) {
  const later = new Set<string>();
  const parts: Part[] = [];
  for (const number of head.chunks.toReversed()) {
    const ids = await snapshots.read(resource, async (log) =>
      isUnmerged(await log.head(), head) ? log.part('ids', head, number) : undefined,
    );
    signal?.throwIfAborted();
    if (ids === undefined) return undefined;
    const all = idsOf(ids);
    const [held, removed] = [
      all.held.filter((id) => !later.has(id)),
      all.removed.filter((id) => !later.has(id)),
    ];
    for (const id of [...held, ...removed]) later.add(id);
    const isWhole = held.length === all.held.length && removed.length === all.removed.length;
    parts.unshift({ number, held, removed, isWhole });
  }
  return parts;
}

const isUnmerged = (now: Head | undefined, known: Head): now is Head =>
  now?.copy === known.copy && now.rewrites === known.rewrites;

/** Runs of neighbours that fit into one chunk. */
function grouped(parts: readonly Part[], sizeOf: (part: Part) => number, chunkSize: number) {
  const groups: Part[][] = [];
  let room = -1;
  for (const part of parts) {
    if (sizeOf(part) > room) {
      groups.push([]);
      room = chunkSize;
    }
    groups.at(-1)?.push(part);
    room -= sizeOf(part);
  }
  return groups;
}

/** Writes what is left of some neighbours as the last of them. Resolves with the head, unless another tab was quicker. */
async function rewrite(
  snapshots: SnapshotStore,
  resource: string,
  known: Head,
  { parts, forgets }: { parts: readonly Part[]; forgets: boolean },
) {
  const texts = await snapshots.read(resource, async (log) =>
    isUnmerged(await log.head(), known)
      ? Promise.all(
          parts.map(async ({ number, held }) => held.length > 0 && log.part('content', known, number)),
        )
      : undefined,
  );
  if (!texts) return undefined;
  const rows = parts.flatMap(({ held }, at) => {
    const [left, text] = [new Set(held), texts[at]];
    return text ? contentOf(text).rows.filter(({ id }) => left.has(id)) : [];
  });
  const removed = forgets ? [] : parts.flatMap((part) => part.removed);
  const chunk = rows.length + removed.length > 0 && encodeChunk(rows, removed);
  const numbers = parts.map(({ number }) => number);
  const last = Math.max(...numbers);
  const emptied = chunk ? numbers.slice(0, -1) : numbers;

  return snapshots.write(resource, async (log) => {
    const head = await log.head();
    if (!isUnmerged(head, known)) return undefined;
    const next: Head = {
      ...head,
      chunks: head.chunks.filter((number) => !emptied.includes(number)),
      rewrites: head.rewrites + 1,
      forgottenTo: forgets ? Math.max(last, head.forgottenTo) : head.forgottenTo,
    };
    await Promise.all([
      log.putHead(next),
      ...emptied.map(log.deleteChunk),
      chunk && log.putChunk(last, chunk),
    ]);
    return next;
  });
}

/** Merges a snapshot's chunks, if that is due. The list's rows stay the same. */
export async function mergeChunks(
  snapshots: SnapshotStore,
  resource: string,
  { signal, rules = mergeRules }: { signal?: AbortSignal; rules?: typeof mergeRules } = {},
) {
  const [start] = await snapshots.heads([resource]);
  if (!isMergeDue(start, rules)) return;
  const all = await survey(snapshots, resource, start, signal);
  if (!all) return;

  const hasTooMany = all.reduce((sum, { removed }) => sum + removed.length, 0) > rules.removalsKept;
  const sizeOf = ({ held, removed }: Part) => held.length + (hasTooMany ? 0 : removed.length);
  let known: Head | undefined = start;
  // Oldest first: a removal may be forgotten only once no earlier chunk holds the record.
  for (const parts of grouped(all, sizeOf, rules.chunkSize)) {
    const forgets = hasTooMany && parts.some(({ removed }) => removed.length > 0);
    if (parts.length === 1 && parts[0]?.isWhole && !forgets) continue;
    signal?.throwIfAborted();
    known = await rewrite(snapshots, resource, known, { parts, forgets });
    if (!known) return;
  }

  await snapshots.write(resource, async (log) => {
    const head = await log.head();
    if (head?.copy === start.copy)
      await log.putHead({ ...head, mergedTo: Math.max(start.last, head.mergedTo) });
  });
}
