import { v7 as uuid } from 'uuid';
import type { KeyvalStore } from '../device-database';
import { confirmationsKey, readTokenIn } from '../read-token';
import { chainsOf, changesNothing, combine, pick, sameRecord, without } from './chain';
import {
  asNeverSent,
  awaitsAnswer,
  changedFields,
  type Confirmed,
  dependentsOf,
  descendantsOf,
  type Entry,
  goesWith,
  keysOf,
  mayBeApplied,
  trackBlockers,
  wasTurnedDown,
} from './entry';
import type { Table } from './mirror';

export interface QueueStores {
  outbox: Table<Entry, 'position'>;
  confirmed: Table<Confirmed, 'confirmation'>;
  keyval: KeyvalStore;
  /** Adds changes that the server has applied to their owner's history. */
  addToHistory: (owner: string, applied: readonly Entry[]) => Promise<void>;
}

export type Unplaced = Omit<Entry, 'position'>;
export type Queue = ReturnType<typeof openQueue>;

/** The server gives a refusal again for as long as the key is the same, so another try needs a new one. */
export const keyForRetry = (entry: Entry) =>
  entry.parked?.kind === 'refused' || entry.parked?.kind === 'conflict'
    ? { key: uuid(), standsFor: keysOf(entry) }
    : {};

/** An entry that takes the place of others. The server has not had it, so it goes under a new key. */
function afresh(restated: Entry, parts: readonly Entry[]): Unplaced {
  const {
    position: _position,
    parked: _parked,
    attemptedAt: _attemptedAt,
    faults: _faults,
    ...rest
  } = restated;
  return { ...rest, key: uuid(), standsFor: parts.flatMap(keysOf) };
}

const fold = (entry: Entry, later: readonly Entry[]) =>
  afresh(
    later.reduce((sum, next) => combine(sum, next), entry),
    [entry, ...later],
  );

/**
 * What to send in place of an entry that the server turned down, if its author need not be asked yet, and which
 * of the `later` changes to its record that takes in. Those may have removed the cause, and a question must be
 * about the author's latest values.
 */
function restate(entry: Entry, later: readonly Entry[]) {
  const { parked, body } = entry;
  // A colleague has set these fields to the very same values, which leaves nothing to choose.
  const agreed = parked?.kind === 'conflict' && parked.conflicts.length === 0 ? parked.agreed : undefined;
  if (agreed && !later.some((next) => agreed.some((field) => field in changedFields(next)))) {
    const base = { ...body.base, ...pick(body, agreed) };
    return { successor: afresh({ ...entry, body: { ...body, base } }, [entry]), folded: [] };
  }
  if (later.length === 0) return undefined;

  const successor = fold(entry, later);
  if (successor.action === 'delete') successor.displaced = fold(entry, later.slice(0, -1));
  return { successor, folded: later };
}

/** The start of a chain that can become one change. What follows a delete, or a call of its own, keeps its turn. */
function foldable(chain: readonly Entry[]) {
  const end = chain.findIndex(({ sets }, at) => sets || chain[at - 1]?.action === 'delete');
  return end < 0 ? chain : chain.slice(0, end);
}

/** The ways in which one user's queue changes, within one transaction. */
export function openQueue({ outbox, confirmed, keyval, addToHistory }: QueueStores, owner: string) {
  const entries = () => outbox.all().filter((one) => one.owner === owner);

  const put = (entry: Unplaced | Entry) => outbox.put(entry);

  /** Takes entries out, and lays them over the reads that began before now. */
  async function retire(...applied: Entry[]) {
    const { seen } = await readTokenIn(keyval);
    for (const { position } of applied) outbox.delete(position);
    await keyval.put(seen + applied.length, confirmationsKey);
    await Promise.all(applied.map((entry, at) => confirmed.put({ ...entry, confirmation: seen + at + 1 })));
  }

  /** For entries that the server has applied, and so holds a receipt for. One that needed no sending only retires. */
  async function confirm(...applied: Entry[]) {
    if (applied.length === 0) return;
    await retire(...applied);
    await addToHistory(owner, applied);
  }

  /** The successor keeps the place, unless it needs a record made since: then it goes last, with what waits for it. */
  async function replace(old: Entry, successor: Unplaced) {
    const all = entries();
    const needsLater = all.some(
      ({ action, recordId, position }) =>
        action === 'create' && position > old.position && successor.needs.includes(recordId),
    );
    if (!needsLater) return put({ ...successor, position: old.position });

    outbox.delete(old.position);
    const placed = await put(successor);
    for (const { position, ...dependent } of dependentsOf(old, all)) {
      outbox.delete(position);
      await put(dependent);
    }
    return placed;
  }

  /** Takes an entry out as though it had never been made. */
  async function remove(entry: Entry) {
    // One that the server may have must stay as it was sent.
    const later = entries().filter(
      (one) => one.position > entry.position && sameRecord(one, entry) && !mayBeApplied(one),
    );
    const { displaced, position } = entry;
    if (displaced && !changesNothing(displaced)) await put({ ...displaced, position });
    else outbox.delete(position);
    for (const next of without(entry, later)) {
      if (goesWith(entry, next) || changesNothing(next)) outbox.delete(next.position);
      else await put(next);
    }
  }

  /** A record that was added and then deleted has nothing to send, nor have those added inside it. */
  async function cancelOut(deletion: Entry) {
    const inside = new Set(descendantsOf(deletion));
    for (const one of entries())
      if (one.action === 'create' && inside.has(one.recordId) && !awaitsAnswer(one)) await remove(one);
    await retire(deletion);
  }

  /** Puts one change in place of an entry that was turned down, and of those `folded` into it. */
  async function supersede(entry: Entry, folded: readonly Entry[], successor: Unplaced) {
    for (const { position } of folded) outbox.delete(position);
    const { position } = folded.at(-1) ?? entry;

    if (successor.action === 'delete') {
      outbox.delete(entry.position);
      // A delete keeps its own place: what was queued before it, such as moving people out, may be what allows it.
      await (entry.action === 'create' ? cancelOut : put)({ ...successor, position });
    } else if (changesNothing(successor)) {
      await retire(folded.length > 0 ? { ...successor, position: entry.position } : entry);
    } else {
      await replace(entry, successor);
    }
  }

  /** A batch that got no answer may have held what waits for a refused entry. The server stopped before those. */
  async function recallBlocked() {
    const visit = trackBlockers(wasTurnedDown);
    const sent = entries().filter((entry) => visit(entry) && awaitsAnswer(entry));
    await Promise.all(sent.map((entry) => put(asNeverSent(entry))));
  }

  /** False once no entry that was turned down has anything to be sent in its place. */
  async function restateOne() {
    const all = entries();
    const records = new Set(all.filter(wasTurnedDown).map(({ recordId }) => recordId));
    for (const changes of chainsOf(all.filter(({ recordId }) => records.has(recordId)))) {
      const chain = changes.slice(changes.findIndex(wasTurnedDown));
      const [entry] = chain;
      if (!entry || !wasTurnedDown(entry) || entry.sets) continue;
      const restated = restate(entry, foldable(chain).slice(1));
      if (!restated) continue;
      await supersede(entry, restated.folded, restated.successor);
      return true;
    }
    return false;
  }

  return {
    entries,
    put,
    confirm,
    replace,
    remove,

    /** Puts entries ahead of all others. Their positions are below zero, where the store makes up none. */
    async putFirst(ahead: readonly Unplaced[]) {
      const start = Math.min(outbox.all()[0]?.position ?? 0, 0) - ahead.length;
      await Promise.all(ahead.map((entry, at) => put({ ...entry, position: start + at })));
    },

    /** The entry as it is stored now; nothing if it has left, or another has taken its place. */
    find: async ({ position, key }: Entry) => {
      const entry = await outbox.get(position);
      return entry?.key === key ? entry : undefined;
    },

    /** Folds each entry that was turned down, and the later changes to its record, into one to send afresh. */
    async restateTurnedDown() {
      await recallBlocked();
      while (await restateOne());
    },
  };
}
