import type { BatchedChange } from '#contract/batch';
import { limits } from '#contract/limits';
import { silenceMs } from '@/api/transport';
import { changedFields, type Entry, isOverdue, trackBlockers } from './entry';

// Which entries share a request.

const firstBytes = 16_000;
/** A browser tells nothing of a body's progress, and at 50 kbit/s this many bytes just go within a call's patience. */
const mostBytes = 64_000;

/** The key, path and other parts that go with each body. */
const overheadBytes = 200;

const encoder = new TextEncoder();
const sizeOf = ({ body }: Entry) => encoder.encode(JSON.stringify(body)).length + overheadBytes;
const totalOf = (entries: readonly Entry[]) => entries.reduce((sum, entry) => sum + sizeOf(entry), 0);

/** How long to wait for a request of this size. One larger than any batch needs longer, or a slow link never carries it. */
export const patienceForBytes = (bytes: number) => silenceMs * Math.max(bytes / mostBytes, 1);

export const patienceFor = (entry: Entry) => patienceForBytes(sizeOf(entry));

export type BatchSize = ReturnType<typeof createBatchSize>;

/** How much one request may carry. It grows while requests get through, and shrinks when they do not. */
export function createBatchSize() {
  let bytes = firstBytes;
  let singleSendsLeft = 0;
  function resize(next: number) {
    bytes = Math.min(Math.max(next, overheadBytes), mostBytes);
  }

  return {
    /** In bytes. */
    limit: () => (singleSendsLeft > 0 ? 0 : bytes),

    /** The server has given its verdict on the first `count` of these. What it did not try was sent in vain. */
    answered(sent: readonly Entry[], count: number) {
      singleSendsLeft = Math.max(singleSendsLeft - count, 0);
      resize(count < sent.length ? 2 * totalOf(sent.slice(0, count)) : 2 * bytes);
    },

    /** The link may be cut too often to carry so much, or a proxy may not take it. */
    lost(sent: readonly Entry[]) {
      if (sent.length > 1) resize(totalOf(sent) / 2);
    },

    /** The server has refused a batch as a whole, as one without that call does. Its entries go one by one. */
    refused(sent: readonly Entry[]) {
      singleSendsLeft = sent.length;
    },
  };
}

/** The entries that can go, oldest first. */
export function* sendable(queue: readonly Entry[]) {
  const visit = trackBlockers();
  for (const entry of queue) if (!visit(entry) && !entry.parked) yield entry;
}

const goesAlone = (entry: Entry) => Boolean(entry.faults) || isOverdue(entry);

/**
 * The entries for the next request: the first that can go, and as many more as fit. While the server is known to
 * be away, or the first still awaits its answer, one that was never sent is not spent on finding out whether the
 * trouble has passed, so that it can still be undone.
 */
export function nextBatch(
  queue: readonly Entry[],
  { bytes, isOffline }: { bytes: number; isOffline: boolean },
) {
  const batch: Entry[] = [];
  let bytesLeft = bytes;
  for (const entry of sendable(queue)) {
    bytesLeft -= sizeOf(entry);
    const isInDoubt = isOffline || batch[0]?.attemptedAt !== undefined;
    if (isInDoubt && entry.attemptedAt === undefined) break;
    if (batch.length > 0 && (bytesLeft < 0 || goesAlone(entry))) break;
    batch.push(entry);
    if (goesAlone(entry) || batch.length === limits.changesInBatch) break;
  }
  return batch;
}

/**
 * What the server should do after refusing each entry of a batch. It must stop if a later one needs the entry's
 * record. It must also stop if something may be sent in the entry's place, which has to keep that place: the
 * entry with the later changes to its record folded in, or the rest of an edit that a colleague has partly made.
 */
export function refusalRules(batch: readonly Entry[], queue: readonly Entry[]) {
  const lastUse = new Map(batch.map(({ recordId, position }) => [recordId, position]));
  for (const { needs, position } of batch) for (const id of needs) noteUse(id, position);
  for (const { recordId, position } of queue) noteUse(recordId, position);
  function noteUse(id: string, position: number) {
    if (position > (lastUse.get(id) ?? Infinity)) lastUse.set(id, position);
  }

  return batch.map((entry): BatchedChange['onRefusal'] => {
    if (lastUse.get(entry.recordId) !== entry.position) return 'stop';
    const setsSeveral =
      entry.action === 'update' && !entry.sets && Object.keys(changedFields(entry)).length > 1;
    return setsSeveral ? 'continueUnlessAgreed' : 'continue';
  });
}
