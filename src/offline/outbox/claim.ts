import { v7 as uuid } from 'uuid';
import type { BatchedChange } from '#contract/batch';
import { nextBatch, refusalRules } from './batching';
import { asNeverSent, type Entry, type Parking } from './entry';
import { finalRequest } from './first-send';
import type { Queue } from './queue';

// A sender claims entries before it sends them, and afterwards settles the claim with what it has learnt.

/** The entries of one request, each stored as attempted. */
export interface Claim {
  id: string;
  entries: readonly Entry[];
  /** For each entry. */
  onRefusal: readonly BatchedChange['onRefusal'][];
}

export interface ClaimOptions {
  /** The most that several entries may come to. */
  bytes: number;
  isOffline: boolean;
  /** The server's time, as last heard. */
  serverTime: number | undefined;
}

/** What became of an entry that was claimed. After `unknown` the server may or may not have it. */
export type Outcome = 'applied' | 'untried' | 'unknown' | Parking;

export async function claimEntries(queue: Queue, options: ClaimOptions): Promise<Claim> {
  const id = uuid();
  const all = queue.entries();
  const stored = await Promise.all(nextBatch(all, options).map(queue.find));
  // The choice was made from the copy in memory. Storage has the last word.
  const isAsChosen = stored.every((entry): entry is Entry => entry !== undefined && !entry.parked);
  const batch = isAsChosen ? stored : [];

  async function mark(entry: Entry) {
    const isFirst = entry.attemptedAt === undefined;
    if (!isFirst && !entry.soleClaim) return entry;
    const attempt = { attemptedAt: Date.now(), attemptedAfter: options.serverTime, soleClaim: id };
    const marked = isFirst
      ? { ...entry, ...finalRequest(entry), ...attempt }
      : { ...entry, soleClaim: undefined };
    await queue.put(marked);
    return marked;
  }
  return { id, entries: await Promise.all(batch.map(mark)), onRefusal: refusalRules(batch, all) };
}

/** Stores one outcome for each entry of a claim. An entry that has been dealt with meanwhile is left alone. */
export async function settleClaim(queue: Queue, claim: Claim, outcomes: readonly Outcome[]) {
  const stored = await Promise.all(claim.entries.map(queue.find));
  const applied: Entry[] = [];
  const parked: Entry[] = [];
  const untried: Entry[] = [];
  for (const [at, entry] of stored.entries()) {
    const outcome = outcomes[at] ?? 'unknown';
    if (!entry || outcome === 'unknown') continue;
    if (outcome === 'applied') applied.push(entry);
    else if (outcome !== 'untried') parked.push({ ...entry, parked: outcome });
    // Had any other request held it, that one might still be applied.
    else if (entry.soleClaim === claim.id) untried.push(asNeverSent(entry));
  }

  await queue.confirm(...applied);
  await Promise.all([...parked, ...untried].map(queue.put));
  if (parked.length > 0) await queue.restateTurnedDown();
}
